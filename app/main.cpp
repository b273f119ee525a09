#include "adapter/adapter.h"
#include "app/main_window.h"
#include "app/report.h"
#include "engine/api/history.h"
#include "engine/api/language.h"
#include "engine/api/quit_signals.h"
#include "engine/api/standby.h"
#include "widgets/common/pane.h"
#include "widgets/common/preferences.h"

#include <QApplication>
#include <QFontInfo>
#include <QInputDialog>
#include <QLoggingCategory>
#include <QScreen>
#include <QTextStream>

namespace warplight {
namespace {

// ssh runs this program to put its questions to the user.
int askForSsh(const QString& prompt, char* name) {
    int count = 1;
    const QApplication application(count, &name);
    installTranslations();
    QInputDialog dialog;
    dialog.setWindowTitle(Tr::tr("ssh asks"));
    dialog.setLabelText(plainToolTip(prompt));
    dialog.setTextEchoMode(prompt.contains("yes/no") ? QLineEdit::Normal : QLineEdit::Password);
    if (dialog.exec() != QDialog::Accepted)
        return exitFailed;
    QTextStream(stdout) << dialog.textValue() << '\n';
    return 0;
}

int copyMonitor(const Options& options) {
    Session session(options.machine);
    session.ask(CopyMonitorRequest{}, &session, [](const Result<Done>& done) {
        if (!done)
            complain(done.error());
        QCoreApplication::exit(done ? 0 : exitFailed);
    });
    return QCoreApplication::exec();
}

int runDoctor(const Options& options) {
    Session session(options.machine);
    session.ask(CheckupRequest{options.debugger}, &session, [](const Result<Checkup>& checkup) {
        QString text;
        QTextStream out(&text);
        for (const Check& check : checkup ? checkup->checks : QList<Check>())
            out << (check.passed ? "[ok] " : "[!!] ") << check.subject << ": " << check.detail << '\n'
                << (check.fix.isEmpty() ? "" : "     " + check.fix + '\n');
        if (!checkup)
            complain(checkup.error());
        const int status = printResult(text);
        QCoreApplication::exit(checkup && checkup->canDebug ? status : exitFailed);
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
    // A script's standard error is for Warplight's own errors.
    if (!options.screenshot.isEmpty())
        QLoggingCategory::setFilterRules("*.warning=false");
    QApplication application(count, arguments.data());
    const QString language = Preferences::stored().language;
    installTranslations(language.isEmpty() ? QLocale() : QLocale(language));
    if (QFontInfo(QApplication::font()).family().isEmpty()) {
        complain(Tr::tr("No font is installed, so the window would show only boxes. Install one, such as DejaVu."));
        return exitFailed;
    }
    QGuiApplication::setDesktopFileName("warplight");
    quitOnSignals(application, exitFailed);
    MainWindow window(options);
    const QSize room = window.screen()->availableSize();
    const bool lacksRoomForFrame = window.width() >= room.width() || window.height() >= room.height();
    if (lacksRoomForFrame && options.screenshot.isEmpty())
        window.showMaximized();
    else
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
    if (qEnvironmentVariableIsSet("WARPLIGHT_ASKPASS") && argc == 2)
        return askForSsh(QString::fromLocal8Bit(argv[1]), argv[0]);
    // Qt asks for a UTF-8 locale, and complains on standard error when a bare container has none.
    QLoggingCategory::setFilterRules("default.warning=false");
    std::optional<QCoreApplication> application(std::in_place, argc, argv);
    QLoggingCategory::setFilterRules({});
    installTranslations();
    explainShortages(exitFailed);
    const Result<Options> options = parseCommandLine(QCoreApplication::arguments());
    if (!options) {
        complain(options.error());
        return exitBadUsage;
    }
    if (options->mode == Mode::Print)
        return printResult(options->text);
    if (options->mode == Mode::Standby) {
        complain(becomeStandby(options->project.program, options->project.arguments));
        return exitBadUsage;
    }
    if (options->mode == Mode::Window) {
        application.reset();
        return runWindow(*options, argv[0]);
    }
    if (options->mode == Mode::Report) {
        const Report report(*options);
        return QCoreApplication::exec();
    }
    quitOnSignals(*application, exitFailed);
    if (options->mode == Mode::Adapter) {
        const dap::Adapter adapter;
        return QCoreApplication::exec();
    }
    return options->mode == Mode::CopyMonitor ? copyMonitor(*options) : runDoctor(*options);
}
