// ptxas 13.0 merges tests of one word's bits into one instruction, R2P, which sets up to seven fixed predicates. Its
// code for a vote or a shuffle in a divergent warp overwrites the last of them. An original seldom comes to that code,
// but a copy does whenever only some lanes have called a routine, and CUB's radix sort then sorts wrongly.
//
// So each masked word that is compared gets a zero mixed in, which ptxas cannot know to be zero.
#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {
namespace {

constexpr const char* unknownZeros = ".reg .b16 %wl_zero16;\n.reg .b32 %wl_zero32;\n.reg .b64 %wl_zero64;\n"
                                     "mov.u32 %wl_zero32, %dynamic_smem_size;\nshr.u32 %wl_zero32, %wl_zero32, 31;\n"
                                     "cvt.u16.u32 %wl_zero16, %wl_zero32;\ncvt.u64.u32 %wl_zero64, %wl_zero32;\n";

bool exchangesAmongLanes(const Statement& statement) {
    return !statement.isInserted && (statement.is(Opcode::Vote) || statement.is(Opcode::Shuffle));
}

bool masksBits(const Statement& statement) {
    return !statement.isInserted && statement.is(Opcode::And) &&
           statement.mnemonic().type().kind == DataType::Kind::Bits;
}

void hideBitTestsIn(Function& function) {
    QSet<QByteArray> compared;
    for (const Statement& statement : std::as_const(function.body))
        if (statement.is(Opcode::Setp) && !statement.isInserted)
            for (const QByteArray& name : inputsOf(statement))
                compared << name;
    QList<Statement> body;
    appendInserted(body, unknownZeros, function.body.first().position);
    for (const Statement& statement : std::as_const(function.body)) {
        body << statement;
        const QByteArray word = masksBits(statement) ? resultsOf(statement).value(0) : QByteArray();
        if (!compared.contains(word))
            continue;
        const QByteArray bits = QByteArray::number(statement.mnemonic().type().bits);
        appendInserted(body, "or.b" + bits + ' ' + word + ", " + word + ", %wl_zero" + bits + ";\n",
                       statement.position);
    }
    function.body = body;
}

} // namespace

void hideBitTests(KernelCopy& copy) {
    for (Module& unit : copy.program.units) {
        const bool isOptimised = unit.dwarf.isEmpty();
        for (Function& function : unit.functions)
            if (isOptimised && std::ranges::any_of(std::as_const(function.body), exchangesAmongLanes))
                hideBitTestsIn(function);
    }
}

} // namespace warplight::ptx
