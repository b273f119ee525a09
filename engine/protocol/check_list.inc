// The checks. docs/architecture.md tells how to add one. Whoever includes this defines CHECK, whose arguments are:
//   - its CheckBit;
//   - its name on the command line and in stored files;
//   - the pass that writes it into a function, or inSharedWalk;
//   - the function that words its findings;
//   - its label in the window.
CHECK(MemoryCheck, "memory", inSharedWalk, describeAccess, QT_TRANSLATE_NOOP("warplight::Tr", "&Memory: out of bounds, use after free, misalignment"))
CHECK(RaceCheck, "races", inSharedWalk, describeAccess, QT_TRANSLATE_NOOP("warplight::Tr", "&Races in shared memory, and lost updates in global memory"))
CHECK(InitCheck, "init", inSharedWalk, describeAccess, QT_TRANSLATE_NOOP("warplight::Tr", "Reads of &uninitialised memory"))
CHECK(NanCheck, "nan", checkNumbers, describeNumber, QT_TRANSLATE_NOOP("warplight::Tr", "The first &NaN or overflow"))
CHECK(SyncCheck, "sync", inSharedWalk, describeSync, QT_TRANSLATE_NOOP("warplight::Tr", "&Synchronisation: wrong lane masks, barriers for a part of a block"))
