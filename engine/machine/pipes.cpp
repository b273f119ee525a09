#include "engine/machine/pipes.h"

#include "engine/api/result.h"

#include <QProcess>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warplight {
namespace {

bool isInherited(int descriptor) {
    return fcntl(descriptor, F_GETFD) == 0;
}

// sh can name only one digit, and the program is to keep those that Warplight was given.
int spareDescriptor() {
    int descriptor = 9;
    while (descriptor > STDERR_FILENO + 1 && isInherited(descriptor))
        --descriptor;
    return descriptor;
}

bool isSameFile(int one, int other) {
    struct stat first {};
    struct stat second {};
    return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

QString pathOfDescriptor(int descriptor) {
    return QString("/proc/%1/fd/%2").arg(getpid()).arg(descriptor);
}

void closeOnce(int& descriptor) {
    if (descriptor >= 0)
        close(descriptor);
    descriptor = -1;
}

} // namespace

Pipes::Pipes(Streams kind) : inputInChild_(spareDescriptor()) {
    std::signal(SIGPIPE, SIG_IGN);
    if (kind == Streams::Relayed) {
        input_ = openPipe();
        fcntl(input_.writeEnd, F_SETFL, O_NONBLOCK);
        writeTo(input_.writeEnd);
    } else {
        input_.readEnd = isInherited(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                   : open("/dev/null", O_RDONLY | O_CLOEXEC);
    }
    addOutput(kind == Streams::Own ? STDOUT_FILENO : -1);
    // One pipe for both keeps their order.
    if (kind == Streams::Own && !isSameFile(STDOUT_FILENO, STDERR_FILENO))
        addOutput(STDERR_FILENO);
}

Pipes::~Pipes() {
    stopWatching();
    closeOnce(input_.readEnd);
    closeOnce(input_.writeEnd);
    for (Pipe& output : outputs_) {
        closeOnce(output.writeEnd);
        leaveToOthers(output);
        closeOnce(output.readEnd);
    }
}

Pipes::Pipe Pipes::openPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Failure(tr("Cannot open a pipe for the program: %1.").arg(qt_error_string()));
    return {ends[0], ends[1]};
}

void Pipes::addOutput(int copy) {
    Pipe output = openPipe();
    output.copy = copy;
    fcntl(output.readEnd, F_SETFL, O_NONBLOCK);
    outputs_ << output;
    readFrom(output.readEnd, copy);
}

// A daemon that the program has left behind would die of its next write, if the pipe had no reader.
void Pipes::leaveToOthers(const Pipe& output) {
    pollfd state{output.readEnd, POLLIN};
    poll(&state, 1, 0);
    if (output.readEnd < 0 || state.revents == POLLHUP)
        return;
    fcntl(output.readEnd, F_SETFL, 0);
    QProcess reader;
    reader.setProgram("cat");
    reader.setWorkingDirectory("/");
    if (output.copy < 0)
        reader.setStandardOutputFile(QProcess::nullDevice());
    reader.setChildProcessModifier([output] {
        dup2(output.readEnd, STDIN_FILENO);
        if (output.copy >= 0)
            dup2(output.copy, STDOUT_FILENO);
        close(STDERR_FILENO);
    });
    reader.startDetached();
}

void Pipes::onCopyBroken(int descriptor) {
    for (Pipe& output : outputs_)
        if (output.readEnd == descriptor)
            closeOnce(output.readEnd);
}

// The input has to be inherited. Opening it again would lose its place in a file, and fail for a socket.
QString Pipes::redirection() const {
    return QString("exec <&%1 %1<&- >%2 2>%3\n")
        .arg(QString::number(inputInChild_), pathOfDescriptor(outputs_.first().writeEnd),
             pathOfDescriptor(outputs_.last().writeEnd));
}

std::function<void()> Pipes::inheritance() const {
    return [from = input_.readEnd, to = inputInChild_] {
        dup2(from, to);
        fcntl(to, F_SETFD, 0);
    };
}

void Pipes::write(const QByteArray& bytes) {
    if (!bytes.isEmpty())
        return ProgramStreams::write(bytes);
    stopWriting();
    closeOnce(input_.writeEnd);
}

} // namespace warplight
