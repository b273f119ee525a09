#include "engine/machine/tools.h"
#include "tests/support/command.h"

#include <QRegularExpression>

namespace warplight::test {

// Compares the checks with compute-sanitizer, on the kernels that plant_bugs.py has written.
class PlantedTest : public QObject {
    Q_OBJECT

    static Stop runChecked(const QString& mode, const QStringList& checks, QString& output) {
        Target target = launchOf("planted", {mode});
        target.kind = TargetKind::CheckOnly;
        target.checks.checks = checks;
        Driver session;
        session.start(target);
        waitFor([&] { return session.state() == State::Idle; }, "the program's end", 200000);
        require(session.stop().checks.has_value(), session.failure);
        output = session.output;
        return session.stop();
    }

    // Without `races`, these have quicker forms.
    static QStringList quickChecks() { return {"memory", "init"}; }

    // For each kernel, the lines that its findings name.
    static QHash<QString, QSet<int>> foundBy(const QStringList& checks) {
        QString output;
        QHash<QString, QSet<int>> found;
        for (const Finding& finding : runChecked("wrong", checks, output).findings)
            found[finding.place.function] << finding.place.line << finding.other.value_or(OtherSide{}).place.line;
        return found;
    }

    // For each kernel that the tool blames, the lines that it names there.
    static QHash<QString, QSet<int>> blamedBy(const QString& tool) {
        static const QRegularExpression place(R"((wrong\d+)\(.* in (?:.*/)?planted\.cu:(\d+))");
        const Outcome outcome = runProgram(findTool("compute-sanitizer"),
                                           {"--tool", tool, "--print-limit", "0", "--show-backtrace", "no",
                                            "--destroy-on-device-error", "kernel", data("planted"), "wrong"});
        QHash<QString, QSet<int>> lines;
        for (const QRegularExpressionMatch& match : place.globalMatch(outcome.out))
            lines[match.captured(1)] << match.captured(2).toInt();
        return lines;
    }

private slots:
    void findsWhatComputeSanitizerFinds() {
        if (findTool("compute-sanitizer").isEmpty())
            QSKIP("compute-sanitizer is not installed");
        const QHash<QString, QSet<int>> found = foundBy(usualChecks());
        const QHash<QString, QSet<int>> foundQuickly = foundBy(quickChecks());
        QSet<QString> blamed;
        QStringList missed;
        for (const QString tool : {"memcheck", "racecheck", "initcheck"}) {
            const QHash<QString, QSet<int>> lines = blamedBy(tool);
            for (const auto& [kernel, named] : lines.asKeyValueRange()) {
                blamed << kernel;
                if (!found.value(kernel).intersects(named))
                    missed << tool + ':' + kernel;
                if (tool != "racecheck" && !foundQuickly.value(kernel).intersects(named))
                    missed << tool + ", without races:" + kernel;
            }
        }
        qInfo() << "Kernels with a finding:" << found.size() << "of Warplight's," << blamed.size()
                << "of the sanitizer's";
        QVERIFY(blamed.size() > 50);
        QCOMPARE(missed.join(' '), "");
        QCOMPARE(found.size(), 102);
    }

    void changesNoBitOfARightResult() {
        for (const QStringList& checks : {usualChecks(), quickChecks()}) {
            QString output;
            const CheckOutcome outcome = runChecked("right", checks, output).checks.value();
            QCOMPARE(outcome.findings.value(0).message, "");
            QCOMPARE(outcome.notChecked.value(0).reason, "");
            QCOMPARE(output, runProgram(data("planted"), {"right"}).out);
        }
    }
};

const bool plantedAdded = addSuite<PlantedTest>("gpu-planted");

} // namespace warplight::test

#include "planted_test.moc"
