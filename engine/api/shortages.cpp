#include "engine/api/history.h"

#include "engine/api/text.h"

#include <QCoreApplication>
#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace warplight {
namespace {

// All is made beforehand, since nothing can be allocated by then.
struct LastWords {
    int status = 1;
    QByteArray memory;
    QByteArray threads;
    std::terminate_handler terminate = nullptr;
    QtMessageHandler message = nullptr;
};

LastWords& lastWords() {
    static auto* instance = new LastWords;
    return *instance;
}

QByteArray lineOf(const QString& sentence) {
    return (QCoreApplication::applicationName() + ": " + sentence + '\n').toUtf8();
}

[[noreturn]] void endWith(const QByteArray& line) {
    std::ignore = write(STDERR_FILENO, line.constData(), size_t(line.size()));
    _exit(lastWords().status);
}

void onTerminate() {
    try {
        if (const std::exception_ptr thrown = std::current_exception())
            std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        endWith(lastWords().memory);
    } catch (...) {
        lastWords().terminate();
    }
    lastWords().terminate();
}

// Qt only logs this, and whoever waits for the thread then waits for ever.
void onMessage(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    if (text.startsWith(QLatin1StringView("QThread::start")))
        endWith(lastWords().threads);
    lastWords().message(type, context, text);
}

// GLib aborts if a thread's event loop gets none.
bool hasDescriptorsToStart() {
    std::array<int, 32> taken{};
    for (int& descriptor : taken)
        descriptor = open("/", O_PATH | O_CLOEXEC);
    const bool hasAll = taken.back() >= 0;
    for (const int descriptor : taken)
        close(descriptor);
    return hasAll;
}

} // namespace

void explainShortages(int status) {
    LastWords& words = lastWords();
    words.status = status;
    words.memory = lineOf(Tr::tr("There is not enough memory. “ulimit -v” may be limiting it."));
    words.threads = lineOf(Tr::tr("A thread could not be started, for lack of memory or by “ulimit -u”."));
    words.terminate = std::set_terminate(onTerminate);
    words.message = qInstallMessageHandler(onMessage);
    if (!hasDescriptorsToStart())
        endWith(lineOf(Tr::tr("Too few files may be open at once. “ulimit -n” raises that limit.")));
}

} // namespace warplight
