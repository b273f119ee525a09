#include "engine/machine/elf_file.h"
#include "tests/unit/programs.h"

#include <QtEndian>

namespace warplight::test {

class FramesTest : public QObject {
    Q_OBJECT

    // Each description follows its own common entry, whose length the compiler has put at its start.
    static int wrongPointersIn(const QString& cubin) {
        constexpr qsizetype lengthAt = 4;
        constexpr qsizetype pointerAt = 12;
        const QByteArray frames = ElfFile(cubin).section(".debug_frame");
        int wrong = 0;
        qint64 common = 0;
        for (qint64 at = 0; at < frames.size();
             at += pointerAt + qFromUnaligned<qint64>(frames.data() + at + lengthAt)) {
            const auto pointer = qFromUnaligned<qint64>(frames.data() + at + pointerAt);
            if (pointer == -1)
                common = at;
            else
                wrong += int(pointer != common);
        }
        return wrong;
    }

private slots:
    void repairsTheFramesOfLinkedCode() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("cuda-dbg"));
        const QString module = folder.filePath("cuda-dbg/module.o");
        const QString usersOwn = folder.filePath("own.cubin");
        const QByteArray linked = largestImageOf("past-rdc", false);
        writeFile(module, linked);
        writeFile(usersOwn, linked);
        if (wrongPointersIn(module) == 0)
            QSKIP("This toolkit writes them rightly");
        Driver session;
        session.run(launchOf("host", {"tour"}), {{0, BreakpointKind::Function, "main"}});
        for (const QString& path : {module, usersOwn}) {
            session.runConsoleCommand("add-symbol-file " + path);
            settle(session);
        }
        QCOMPARE(wrongPointersIn(module), 0);
        QCOMPARE(contentsOf(usersOwn), linked);
    }
};

const bool framesTestAdded = addSuite<FramesTest>("frames");

} // namespace warplight::test

#include "frames_test.moc"
