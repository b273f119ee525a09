#pragma once

#include "engine/gdb/navigator.h"

namespace warplight {

// Describes the C++ exception of the host thread in focus. It only reads memory, so it works on a dump too, and runs
// none of the program's code.
class Exceptions {
public:
    Exceptions(Debuggee& debuggee, Navigator& navigator) : debuggee_(debuggee), navigator_(navigator) {}

    // At the entry of the function that throws.
    Finding describeThrown();
    // Empty unless an exception has made the program call std::terminate.
    QList<Finding> findUncaught();

private:
    struct Thrown {
        quint64 object = 0;
        quint64 typeInfo = 0;
    };

    std::optional<Thrown> fatalException();
    QList<quint64> unwindHeadersOnStack();
    QString typeNameOf(quint64 typeInfo);
    std::optional<quint64> standardExceptionIn(const Thrown& thrown, int depth = 0);
    QString messageOf(const Thrown& thrown);
    QString printedMessage(const QString& type) const;
    QString symbolAt(quint64 address);
    quint64 registerValue(const QString& name, int frame);
    quint64 wordAt(quint64 address);
    QString textAt(quint64 address);

    Debuggee& debuggee_;
    Navigator& navigator_;
};

} // namespace warplight
