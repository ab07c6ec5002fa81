//! What the runtime can tell about a program's objects. None of it costs anything until it is asked for.
