#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {
namespace {

constexpr const char* silentName = "warplight_silence";
constexpr const char* silentHeader = R"(.func (.param .b32 result) warplight_silence(
.param .b64 format,
.param .b64 arguments
))";
constexpr const char* silentBody = R"(
    .reg .b32 %wl_zero;
    mov.u32 %wl_zero, 0;
    st.param.b32 [result], %wl_zero;
    ret;
)";

} // namespace

// The calls go to a function that does nothing, since a replay has printed all of this before.
bool silencePrintf(KernelCopy& copy) {
    if (!copy.reach.externals.contains("vprintf"))
        return false;
    QSet<int> units;
    for (const FunctionId id : std::as_const(copy.reach.functions)) {
        for (Statement& statement : copy.program.units[id.unit].functions[id.index].body) {
            if (statement.is(Opcode::Call) && namesIn(statement.operands()).contains(QByteArrayView("vprintf"))) {
                statement.text.replace("vprintf", silentName);
                units << id.unit;
            }
        }
    }
    for (const int unit : std::as_const(units)) {
        QList<Function>& functions = copy.program.units[unit].functions;
        functions << Function{silentName, silentHeader};
        copy.reach.functions << FunctionId{unit, int(functions.size())};
        functions << Function{silentName, silentHeader, Linkage::Local, false, true, parseStatements(silentBody)};
    }
    return true;
}

} // namespace warplight::ptx
