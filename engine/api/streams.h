#pragma once

namespace warplight {

// Where a program that Warplight starts has its standard input, output and error. Its output always comes as events
// too.
enum class Streams {
    Terminal, // A pseudo-terminal, which the window shows.
    Relayed,  // Pipes, and its input comes as commands. This is for another machine.
    OwnInput, // Pipes, and Warplight's own input.
    Own       // Likewise, and what it prints goes on to Warplight's own output and error.
};

} // namespace warplight
