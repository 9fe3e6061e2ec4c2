//! The `oddsmith` command.

fn main() {}
