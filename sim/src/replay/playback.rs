//! A world that is given its commands as their ticks come.

use super::Stamped;
use crate::units::Tick;
use crate::world::{CommandRefusal, World};

#[derive(Clone)]
pub(super) struct Playback {
    pub world: World,
    /// The first command that has not been given.
    pub next: usize,
}

impl Playback {
    pub fn new(world: World) -> Playback {
        Playback { world, next: 0 }
    }

    pub fn next_command(&self, commands: &[Stamped]) -> Tick {
        commands.get(self.next).map_or(Tick::NEVER, |stamped| stamped.tick)
    }

    /// Gives the commands of the world's tick, and tells `hear` of each by its index.
    pub fn give_due(&mut self, commands: &[Stamped], mut hear: impl FnMut(usize, Option<CommandRefusal>)) {
        while self.next_command(commands) <= self.world.tick() {
            hear(self.next, self.world.apply(&commands[self.next].command).err());
            self.next += 1;
        }
    }
}
