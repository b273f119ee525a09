#include "engine/api/signal_names.h"

#include "engine/api/text.h"

#include <QRegularExpression>
#include <cstring>

namespace warplight {
namespace {

// As the C library numbers them on Linux.
constexpr int firstRealTime = 34;
constexpr int lastRealTime = 64;

int realTimeNumberOf(const QString& name) {
    static const QRegularExpression form(R"(^SIG(?:RT(MIN|MAX)([-+]\d{1,2})?|(\d{2}))$)");
    const QRegularExpressionMatch match = form.match(name);
    if (match.hasCaptured(3) || !match.hasMatch())
        return match.captured(3).toInt();
    return (match.captured(1) == "MIN" ? firstRealTime : lastRealTime) + match.captured(2).toInt();
}

} // namespace

Result<QString> signalNamed(const QString& text) {
    static const QStringList ordinary =
        QString("HUP INT QUIT ILL ABRT BUS FPE USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT TSTP TTIN TTOU XCPU XFSZ VTALRM "
                "PROF WINCH IO PWR SYS")
            .split(' ');
    // cuda-gdb learns of GPU events through SIGURG.
    static const QStringList reserved{"TRAP", "STOP", "KILL", "URG"};
    const QString upper = text.trimmed().toUpper();
    const QString bare = upper.startsWith("SIG") ? upper.sliced(3) : upper;
    if (reserved.contains(bare))
        return Error{Tr::tr("What %1 does cannot be changed, because debugging depends on it.").arg("SIG" + bare)};
    if (ordinary.contains(bare))
        return QString("SIG" + bare);
    const int number = realTimeNumberOf("SIG" + bare);
    if (number >= firstRealTime && number <= lastRealTime)
        return nameOfSignal(number);
    return Error{Tr::tr("“%1” is not the name of a signal, such as SIGUSR1 or SIGRTMIN+2.").arg(text)};
}

Result<QStringList> signalsNamed(const QString& text) {
    QStringList names;
    for (const QString& word : QString(text).replace(',', ' ').simplified().split(' ', Qt::SkipEmptyParts)) {
        const Result<QString> name = signalNamed(word);
        if (!name)
            return Error{name.error()};
        names << *name;
    }
    return names;
}

QString nameOfSignal(int number) {
    const char* abbreviation = sigabbrev_np(number);
    return "SIG" + (abbreviation ? QString::fromLatin1(abbreviation) : QString::number(number));
}

int numberOfSignal(const QString& name) {
    for (int number = 1; number <= lastRealTime; ++number)
        if (nameOfSignal(number) == name)
            return number;
    return 0;
}

QStringList signalsPassedByDefault() {
    QStringList names{"SIGPIPE", "SIGUSR1", "SIGUSR2",   "SIGALRM",  "SIGCHLD", "SIGCONT",
                      "SIGPROF", "SIGIO",   "SIGVTALRM", "SIGWINCH", "SIGPWR"};
    for (int number = firstRealTime; number <= lastRealTime; ++number)
        names << nameOfSignal(number);
    return names;
}

} // namespace warplight
