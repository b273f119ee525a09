#pragma once

#include <QCoreApplication>
#include <QSocketNotifier>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <functional>
#include <unistd.h>

namespace warplight {

struct ReceivedSignal {
    int number = 0;
    bool isFromTerminal = false; // Which sends it to a whole group of processes.
};

// Of the signals that are passed on to a program. The other two mean whatever it makes of them.
inline bool asksToEnd(int signal) {
    return signal != SIGUSR1 && signal != SIGUSR2;
}

// Calls the handler from the event loop, for as long as `owner` lives. A signal that was ignored when the process
// began, as SIGHUP is under nohup, stays ignored. A process makes this call only once.
inline void onSignals(QObject& owner, std::initializer_list<int> numbers, std::function<void(ReceivedSignal)> handle) {
    static std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int number, siginfo_t* details, void*) {
        const int interruptedError = errno;
        const ReceivedSignal received{number, details->si_code == SI_KERNEL};
        std::ignore = write(ends[1], &received, sizeof received);
        errno = interruptedError;
    };
    for (const int number : numbers) {
        struct sigaction before {};
        sigaction(number, nullptr, &before);
        if (before.sa_handler != SIG_IGN)
            sigaction(number, &action, nullptr);
    }
    QObject::connect(new QSocketNotifier(ends[0], QSocketNotifier::Read, &owner), &QSocketNotifier::activated,
                     [handle = std::move(handle)] {
                         ReceivedSignal received;
                         if (read(ends[0], &received, sizeof received) == sizeof received)
                             handle(received);
                     });
}

// Ends through the event loop, so that the debugger and the target are cleaned up.
inline void quitOnSignals(QCoreApplication& application, int status) {
    onSignals(application, {SIGINT, SIGTERM, SIGHUP}, [status](ReceivedSignal) { QCoreApplication::exit(status); });
}

} // namespace warplight
