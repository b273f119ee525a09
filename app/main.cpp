#include "app/main_window.h"
#include "app/report.h"
#include "engine/api/standby.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QSocketNotifier>
#include <QTextStream>
#include <csignal>
#include <sys/eventfd.h>

namespace warplight {
namespace {

// Ends through the event loop, so that the debugger and the target are cleaned up.
void quitOnSignals(QCoreApplication& application) {
    static const int wakeUp = eventfd(0, EFD_CLOEXEC);
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { eventfd_write(wakeUp, 1); });
    QObject::connect(new QSocketNotifier(wakeUp, QSocketNotifier::Read, &application), &QSocketNotifier::activated,
                     [] { QCoreApplication::exit(exitFailed); });
}

int runDoctor(const Options& options) {
    Session session;
    session.ask(CheckupRequest{options.debugger}, &session, [](const Result<Checkup>& checkup) {
        QTextStream out(stdout);
        for (const Check& check : checkup ? checkup->checks : QList<Check>())
            out << (check.passed ? "[ok] " : "[!!] ") << check.subject << ": " << check.detail << '\n'
                << (check.fix.isEmpty() ? "" : "     " + check.fix + '\n');
        if (!checkup)
            complain(checkup.error());
        QCoreApplication::exit(checkup && checkup->canDebug ? 0 : exitFailed);
    });
    return QCoreApplication::exec();
}

int runWindow(const Options& options, char* name) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && options.screenshot.isEmpty()) {
        complain(Tr::tr("There is no display. Set DISPLAY, or use --report."));
        return exitFailed;
    }
    // Qt would take options such as -style from the target's arguments, so it sees none of them.
    std::string platformOption = "-platform";
    std::string offscreen = "offscreen";
    std::array arguments{name, platformOption.data(), offscreen.data()};
    int count = options.screenshot.isEmpty() || !qEnvironmentVariableIsEmpty("DISPLAY") ? 1 : 3;
    QApplication application(count, arguments.data());
    quitOnSignals(application);
    MainWindow window(options);
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace warplight

int main(int argc, char** argv) {
    using namespace warplight;
    QCoreApplication::setOrganizationName("warplight");
    QCoreApplication::setApplicationName("warplight");
    QCoreApplication::setApplicationVersion(WARPLIGHT_VERSION);
    // Qt asks for a UTF-8 locale, and complains on standard error when a bare container has none.
    QLoggingCategory::setFilterRules("default.warning=false");
    std::optional<QCoreApplication> application(std::in_place, argc, argv);
    QLoggingCategory::setFilterRules({});
    const Result<Options> options = parseCommandLine(QCoreApplication::arguments());
    if (!options) {
        complain(options.error());
        return exitBadUsage;
    }
    if (options->mode == Mode::Print) {
        QTextStream(stdout) << options->text;
        return 0;
    }
    if (options->mode == Mode::Standby) {
        complain(becomeStandby(options->project.program, options->project.arguments));
        return exitBadUsage;
    }
    if (options->mode == Mode::Window) {
        application.reset();
        return runWindow(*options, argv[0]);
    }
    quitOnSignals(*application);
    if (options->mode == Mode::Doctor)
        return runDoctor(*options);
    const Report report(*options);
    return QCoreApplication::exec();
}
