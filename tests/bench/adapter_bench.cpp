#include "tests/bench/measure.h"
#include "tests/support/editor.h"

namespace warplight::test {

// Each request of an editor, beside the same question put to a Session as the window does.
class AdapterBench : public QObject {
    Q_OBJECT

    static constexpr int runs = 31;

    // The helpers of the tests poll, which would be timed too.
    static void awaitQuiet(Session& session) {
        while (!session.isSettled() || !session.isStopped())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    template <typename Question>
    static std::function<void()> asking(Session& session, const Question& question) {
        return [&session, question] {
            session.ask(question, &session, [](const auto& answer) { require(bool(answer), answer.error()); });
            awaitQuiet(session);
        };
    }

    static void compare(const QString& name, const std::function<void()>& direct,
                        const std::function<void()>& adapted) {
        printFigure(name + ", Session", medianOf(runs, direct), "ms");
        printFigure(name + ", adapter", medianOf(runs, adapted), "ms");
    }

private slots:
    void hostCode() {
        Driver session;
        session.run(launchOf("host", {"spin"}), {breakAt("host.cpp", "SPIN")});
        Editor editor;
        editor.breakAt("host.cpp", "SPIN");
        editor.launch({{"program", data("host")}, {"args", "spin"}});
        editor.awaitStop();
        compare("A hover", asking(session, EvaluateRequest{{"counter"}}), [&] { editor.evaluate("counter"); });
        const auto stepInSession = [&] {
            session.resume(Motion::Over);
            awaitQuiet(session);
            asking(session, StacksRequest{})();
            asking(session, LocalsRequest{})();
        };
        compare("A step, with its stack and locals", stepInSession, [&] {
            editor.move("next");
            editor.ask("threads");
            const QJsonValue scopes = editor.ask("scopes", {{"frameId", editor.frames[0]["id"]}});
            editor.ask("variables", scopes["scopes"][0].toObject());
        });
    }

    void gpuDump() {
        Driver session;
        session.run(dumpOf("wild"));
        Editor editor;
        editor.launch({{"coreDumpPath", data("wild.cudacore.xz")}});
        editor.awaitStop();
        const QJsonObject value = editor.evaluate("i").toObject();
        compare("A value in 32 lanes", asking(session, LanesRequest{{"i"}}), [&] { editor.ask("variables", value); });
    }
};

const bool adapterBenchAdded = addSuite<AdapterBench>("bench-adapter");

} // namespace warplight::test

#include "adapter_bench.moc"
