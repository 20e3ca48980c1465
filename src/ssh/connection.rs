//! One connection, from the handshake to the last words.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread,
};

use russh::{
    Channel, Disconnect,
    server::{self, Config, Handle, Msg},
};
use tokio::{
    net::TcpStream,
    runtime,
    sync::{oneshot, watch},
    time::{self, Instant},
};

use super::{
    House,
    arrival::Arrival,
    door::Ticket,
    farewell::Farewell,
    limits::PARTING,
    login::{Login, Opened},
    socket,
    visit::{RESTORE, Visit},
};

const STANDARD_ERROR: u32 = 1;

pub struct Connection {
    pub house: Arc<House>,
    pub ticket: Ticket,
    /// Changes when the server closes.
    pub closing: watch::Receiver<()>,
}

impl Connection {
    pub async fn attend(self, config: Arc<Config>, stream: TcpStream) {
        let Ok(stream) = socket::tune(stream) else { return };
        let deadline = Instant::now() + self.house.limits.login;
        let (opening, opened) = oneshot::channel();
        let greeting = server::start_stream(config, stream, Login::new(self.house.clone(), opening));
        let Ok(Ok((handle, protocol))) = time::timeout_at(deadline, greeting).await else { return };
        // The guest's thread shares the ticket, so that neither threads nor sockets outnumber them.
        let this = Arc::new(self);
        let stay = async {
            this.clone().welcome(opened, handle, deadline).await;
            time::sleep(PARTING).await;
        };
        tokio::select! {
            _ = protocol => {}
            () = stay => {}
        }
    }

    /// Runs `future`, unless the server closes first.
    async fn while_open<T>(&self, future: impl Future<Output = Result<T, Farewell>>) -> Result<T, Farewell> {
        let mut closing = self.closing.clone();
        tokio::select! {
            done = future => done,
            _ = closing.changed() => Err(Farewell::Closed),
        }
    }

    async fn in_time<T>(
        &self,
        deadline: Instant,
        step: impl Future<Output = Result<T, Farewell>>,
    ) -> Result<T, Farewell> {
        let late = Farewell::SlowLogin(self.house.limits.login);
        self.while_open(async { time::timeout_at(deadline, step).await.unwrap_or(Err(late)) }).await
    }

    async fn welcome(self: Arc<Self>, opened: oneshot::Receiver<Opened>, handle: Handle, deadline: Instant) {
        let opened = async { opened.await.map_err(|_| Farewell::HungUp) };
        let (user, mut channel) = match self.in_time(deadline, opened).await {
            Ok(opened) => opened,
            Err(farewell) => {
                let words = format!("hexwake: {farewell}");
                _ = handle.disconnect(Disconnect::ByApplication, words, "en".into()).await;
                return;
            }
        };
        let arrival = self.in_time(deadline, Arrival::on(&mut channel)).await;
        let arrival = match self.ticket.refusal.map_or(arrival, Err) {
            Ok(arrival) => arrival,
            Err(farewell) => return part(&channel, "", farewell).await,
        };
        let (runtime, (done, finished)) = (runtime::Handle::current(), oneshot::channel());
        // If the system has no thread to give, the connection just closes.
        _ = thread::Builder::new()
            .name("guest".into())
            .spawn(move || self.entertain(&runtime, &user, &arrival, channel, done));
        _ = finished.await;
    }

    /// On the guest's own thread. `done` is dropped at the end, and is closed if the socket ends first.
    fn entertain(
        &self,
        runtime: &runtime::Handle,
        user: &str,
        arrival: &Arrival,
        mut channel: Channel<Msg>,
        mut done: oneshot::Sender<()>,
    ) {
        let app = match self.house.venue.receive(arrival.look, user, &self.ticket) {
            Ok(app) => app,
            Err(farewell) => return runtime.block_on(part(&channel, "", farewell)),
        };
        let visit = Visit::new(app, &mut channel, arrival.window, self.house.limits.idle);
        let visit = self.while_open(async {
            tokio::select! {
                ended = visit.run() => ended,
                () = done.closed() => Err(Farewell::HungUp),
            }
        });
        let ended = panic::catch_unwind(AssertUnwindSafe(|| runtime.block_on(visit)));
        let Err(farewell) = ended.unwrap_or(Err(Farewell::Fault));
        if !done.is_closed() {
            runtime.block_on(part(&channel, RESTORE, farewell));
        }
    }
}

/// A client that will not take its last words is not waited for.
async fn part(channel: &Channel<Msg>, restore: &'static str, farewell: Farewell) {
    let words = format!("hexwake: {farewell}\r\n");
    let parting = async {
        // After a screen they share its stream, or they could come first and vanish with it.
        match restore {
            "" => channel.extended_data_bytes(STANDARD_ERROR, words).await?,
            _ => channel.data_bytes(format!("{restore}{words}")).await?,
        }
        channel.exit_status(farewell.status()).await?;
        channel.eof().await?;
        channel.close().await
    };
    _ = time::timeout(PARTING, parting).await;
}
