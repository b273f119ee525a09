#pragma once

#include <QCoreApplication>
#include <QSocketNotifier>
#include <csignal>
#include <sys/eventfd.h>

namespace warplight {

// Ends through the event loop, so that the debugger and the target are cleaned up.
inline void quitOnSignals(QCoreApplication& application, int status) {
    static const int wakeUp = eventfd(0, EFD_CLOEXEC);
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { eventfd_write(wakeUp, 1); });
    QObject::connect(new QSocketNotifier(wakeUp, QSocketNotifier::Read, &application), &QSocketNotifier::activated,
                     [status] { QCoreApplication::exit(status); });
}

} // namespace warplight
