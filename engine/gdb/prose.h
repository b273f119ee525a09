#pragma once

#include "engine/gdb/connection.h"

#include <QVersionNumber>

// What the debugger says only in sentences meant for people. Their wording is matched here and nowhere else, so a new
// release that words something differently needs a change in this one file.
namespace warplight::prose {

// Code. An address may be any expression, such as "$pc".

struct Symbol {
    QString function; // With its parameters.
    QString section;
    QString objectFile; // Empty for the program itself. cuda-gdb keeps a temporary one for each GPU module.
    quint64 offset = 0; // Of the address in the function.

    bool isOnGpu() const { return section.startsWith(".text.") && objectFile.contains("cuda-dbg"); }
    // Each GPU function has a section of its own.
    QString gpuSymbol() const { return section.section(".text.", 1); }
};

Symbol symbolAt(Connection& gdb, const QString& address);
QList<Symbol> symbolsAt(Connection& gdb, const QList<quint64>& addresses);
QList<Place> placesAt(Connection& gdb, const QList<quint64>& addresses);
bool hasLineAt(Connection& gdb, const QString& address);
// Whether the line at this address runs to the end of its function.
bool isInLastLine(Connection& gdb, const QString& address);
bool startsLine(Connection& gdb, quint64 address);
// 0 if it is not known.
int firstLineOf(Connection& gdb, const QString& function);
// nvcc gives each __device__ function a host namesake that only exits.
bool isHostCopyOfDeviceFunction(Connection& gdb, quint64 address);
// nvcc gives every kernel a host function with the kernel's mangled name in its own.
bool hasKernelStub(Connection& gdb, const QString& plainName);

// Types and variables.

// For each expression, or why it has none.
QList<Result<QString>> typesOf(Connection& gdb, const QStringList& expressions);
Result<QString> typeOf(Connection& gdb, const QString& expression);
// Without typedefs, and with the members of a class.
Result<QString> definitionOf(Connection& gdb, const QString& expression);
// These take such a definition, and give nothing for a pointer or an array.
QStringList membersIn(const QString& definition);
QHash<QString, qint64> enumeratorsIn(const QString& definition);

// For host frames only.
bool hasStaticStorage(Connection& gdb, const QString& name);

// Unlike the MI list, this leaves out the registers that the kernel does not have, and the host's vector ones.
QList<Register> registers(Connection& gdb);

// The session.

// Null for plain gdb.
QVersionNumber cudaGdbRelease(Connection& gdb);
// Host files and loaded GPU modules.
QStringList openObjectFiles(Connection& gdb);
// In a host dump, this is the program.
QString firstMappedFile(Connection& gdb);

// What it says by itself.

struct DumpRemarks {
    QString gpuException;
    QString signalName;
    QString signalMeaning;
};
DumpRemarks readDumpRemarks(const QString& remarks);

// Empty unless a breakpoint's condition could not be evaluated.
QString conditionErrorIn(const QString& remarks);

struct RebindingError {
    int breakpoint = 0;
    QString reason;
};
std::optional<RebindingError> rebindingErrorIn(const QString& remark);

// What it says as it leaves a breakpoint pending.
bool knowsFileButNotLine(const QString& remarks);
bool isInternalError(const QString& remark);
bool isDriverComplaint(const QString& remark);
QString asDriverComplaint(const QString& reason);
// Whether the driver says in the output of this process that it holds a kernel at its fault.
bool announcesHeldFault(const QString& output, qint64 pid);
// The reason that the driver gave for its last failed call.
QString driverReasonIn(const QString& log);

struct ApiError {
    QString description;
    int code = 0;
};
// From the "meaning" of the signal that stands for one.
ApiError readApiError(const QString& meaning);

// Why it gave no value.

struct ValueError {
    enum class Kind {
        Other,
        NoSymbol,
        NoOperator,
        NoSymbolTable,
        NotAnExpression,
        GpuRead,
        Call,
        OptimizedOut,
        TooLarge
    };

    Kind kind = Kind::Other;
    QString subject; // The symbol, or the address.
};
ValueError readValueError(const QString& message);
// Why the Python helper has given up on a value.
enum class Refusal { None, EndlessValue, NoSuchKey, KeyIsClass };
Refusal helpersRefusalIn(const Reply& reply);

} // namespace warplight::prose
