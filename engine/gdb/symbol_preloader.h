#pragma once

#include "engine/gdb/connection.h"

namespace warplight {

// Has an idle debugger read the symbols of a program's large libraries, which for PyTorch takes seven seconds. It is
// told their true addresses, so that it need not read them again when it attaches. It does so all the same when the
// program next loads a library, since gdb has no way to leave out only some.
class SymbolPreloader {
public:
    explicit SymbolPreloader(Connection& gdb) : gdb_(gdb) {}

    // Takes the agent's newest list, as engine/protocol/late_debugger.h has it.
    void expect(const QByteArray& libraries);
    // Starts on the next library, unless the debugger is busy. It does not wait.
    void advance();
    void beforeAttach();
    // Reads the symbols of all other libraries.
    void afterAttach();

private:
    struct Library {
        QString path;
        quint64 bias = 0;
    };

    Connection& gdb_;
    QList<Library> waiting_;
    QStringList loaded_;
};

} // namespace warplight
