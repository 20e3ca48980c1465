//! Listening, and closing down.

use std::{
    io,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use russh::{MethodKind, SshId, server::Config};
use tokio::{net::TcpListener, sync::watch, task::JoinSet, time};

use super::{GuestList, HostKey, Limits, Venue, connection::Connection, door::Door, limits::PARTING};

/// What a server offers, and to whom.
pub struct House {
    pub venue: Venue,
    pub limits: Limits,
    /// With none, anyone may come in.
    pub guest_list: Option<GuestList>,
}

/// Serves until it is dropped, which first gives every guest's terminal back.
pub struct Server {
    closing: watch::Sender<()>,
    network: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(listener: std::net::TcpListener, key: HostKey, house: House) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let (closing, closed) = watch::channel(());
        let serving = accept(listener, Arc::new(configure(key, &house)), Arc::new(house), closed);
        let network = thread::Builder::new().name("ssh".into()).spawn(move || runtime.block_on(serving))?;
        Ok(Self { closing, network: Some(network) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.closing.send_replace(());
        _ = self.network.take().map(JoinHandle::join);
    }
}

fn configure(key: HostKey, house: &House) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard(concat!("SSH-2.0-hexwake_", env!("CARGO_PKG_VERSION")).into());
    config.keys = vec![key.0];
    config.methods = match house.guest_list {
        Some(_) => [MethodKind::PublicKey][..].into(),
        None => [MethodKind::None, MethodKind::PublicKey, MethodKind::Password][..].into(),
    };
    // A client tries its keys one by one, and a public key cannot be guessed at.
    (config.auth_rejection_time, config.max_auth_attempts) = (Duration::from_millis(20), 20);
    // Each connection keeps its own time, so that it can say why it ends.
    config.inactivity_timeout = None;
    // Small queues both ways: what waits in them is memory, and frames that are already stale.
    (config.max_channels, config.window_size, config.event_buffer_size) = (2, 32 << 10, 2);
    config
}

async fn accept(
    listener: TcpListener,
    config: Arc<Config>,
    house: Arc<House>,
    mut closing: watch::Receiver<()>,
) {
    let (door, mut connections) = (Door::default(), JoinSet::new());
    loop {
        let accepted = tokio::select! {
            biased;
            _ = closing.changed() => break,
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        let Ok((stream, peer)) = accepted else {
            // Most likely out of file descriptors, which trying again at once would not cure.
            time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        if let Some(ticket) = door.knock(peer.ip(), house.limits) {
            let connection = Connection { house: house.clone(), ticket, closing: closing.clone() };
            connections.spawn(connection.attend(config.clone(), stream));
        }
    }
    drop(listener);
    _ = time::timeout(PARTING, async { while connections.join_next().await.is_some() {} }).await;
}
