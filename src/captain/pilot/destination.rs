//! Where a ship may be bound.

use strum::VariantArray;

use crate::rules::{Chart, Facing, Hex, Pose, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    /// Within so many hexes of this one, with a clear view of it.
    Near(Hex, u16),
    Over(Edge),
}

impl Destination {
    /// Shows `arrive` each pose in which she is there, with the steps that it is taken to be short.
    pub fn each_pose(self, chart: &Chart, mut arrive: impl FnMut(Pose, u16)) {
        let poses = |at| Facing::VARIANTS.iter().map(move |&facing| Pose { at, facing });
        match self {
            Self::Near(hex, hexes) => {
                let in_sight = hex.range(hexes.into()).filter(|&near| !chart.blocks(near, hex));
                in_sight.flat_map(poses).for_each(|pose| arrive(pose, hexes));
            }
            Self::Over(edge) => {
                let border = edge.squares(chart).map(Hex::from).flat_map(poses);
                let outward = border.filter(|pose| chart.at(pose.at + pose.facing.ahead()).is_none());
                outward.for_each(|pose| arrive(pose, 1));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    East,
    West,
    North,
    South,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    /// The rows or columns between `hex` and this edge of `chart`.
    pub fn distance(self, chart: &Chart, hex: Hex) -> i32 {
        let Square(column, row) = hex.into();
        [chart.columns() as i32 - 1 - column, column, row, chart.rows() as i32 - 1 - row][self as usize]
    }

    fn squares(self, chart: &Chart) -> impl Iterator<Item = Square> {
        let (columns, rows) = (chart.columns() as i32, chart.rows() as i32);
        let length = if matches!(self, Self::East | Self::West) { rows } else { columns };
        (0..length).map(move |n| {
            [Square(columns - 1, n), Square(0, n), Square(n, 0), Square(n, rows - 1)][self as usize]
        })
    }
}
