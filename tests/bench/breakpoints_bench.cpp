#include "tests/bench/measure.h"
#include "tests/support/command.h"

namespace warplight::test {

class BreakpointsBench : public QObject {
    Q_OBJECT

private slots:
    void fiveThousand() {
        constexpr int count = 5000;
        const QTemporaryDir folder;
        const QString source = folder.filePath("many.cpp");
        QByteArray text;
        QList<Breakpoint> breakpoints;
        for (int line = 1; line <= count; ++line) {
            text += QString("int f%1() { return %1; }\n").arg(line).toUtf8();
            breakpoints << Breakpoint{0, BreakpointKind::Line, source, line};
        }
        writeFile(source, text + "int main() { return f5000(); }\n");
        const Target target{TargetKind::Launch, folder.filePath("many")};
        QCOMPARE(runProgram("g++", {"-g", source, "-o", target.program}).status, 0);
        const auto ours = [&] {
            Driver session;
            session.run(target, breakpoints);
            QCOMPARE(session.stop().place.line, count);
        };
        const auto plainly = [&] {
            PlainDebugger plain;
            plain.run("-file-exec-and-symbols " + target.program);
            for (const Breakpoint& breakpoint : std::as_const(breakpoints))
                plain.run(QString("-break-insert -f %1:%2").arg(source).arg(breakpoint.line));
            QVERIFY(plain.run("-exec-run", 120000).contains("f5000"));
        };
        printFigure("5,000 breakpoints, start to the first stop: Warplight", millisecondsOf(ours), "ms");
        printFigure("5,000 breakpoints, start to the first stop: cuda-gdb", millisecondsOf(plainly), "ms");
    }
};

const bool breakpointsBenchAdded = addSuite<BreakpointsBench>("bench-breakpoints");

} // namespace warplight::test

#include "breakpoints_bench.moc"
