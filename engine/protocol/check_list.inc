// The checks. docs/architecture.md tells how to add one. Whoever includes this defines CHECK, whose arguments are:
//   - its CheckBit;
//   - its name on the command line and in stored files;
//   - the pass that writes it into a function, or inSharedWalk;
//   - the function that words what it finds inside a kernel, or findsNothingInside;
//   - whether `all` includes it;
//   - its label in the window.
CHECK(MemoryCheck, "memory", inSharedWalk, describeAccess, true, QT_TRANSLATE_NOOP("warplight::Tr", "&Memory: out of bounds, use after free, misalignment"))
CHECK(RaceCheck, "races", inSharedWalk, describeAccess, true, QT_TRANSLATE_NOOP("warplight::Tr", "&Races between threads, in shared and global memory"))
CHECK(InitCheck, "init", inSharedWalk, describeAccess, true, QT_TRANSLATE_NOOP("warplight::Tr", "Reads of &uninitialised memory"))
CHECK(NanCheck, "nan", checkNumbers, describeNumber, true, QT_TRANSLATE_NOOP("warplight::Tr", "The first &NaN or overflow"))
CHECK(SyncCheck, "sync", inSharedWalk, describeSync, true, QT_TRANSLATE_NOOP("warplight::Tr", "&Synchronisation: wrong lane masks, barriers for a part of a block"))
CHECK(OrderCheck, "order", inSharedWalk, findsNothingInside, true, QT_TRANSLATE_NOOP("warplight::Tr", "&Order: races between streams, and between a stream and the host"))
CHECK(LeakCheck, "leaks", inSharedWalk, findsNothingInside, false, QT_TRANSLATE_NOOP("warplight::Tr", "&Leaks: buffers that pile up and are never used again"))
