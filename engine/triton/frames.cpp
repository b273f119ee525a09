// A frame's lease counts the threads that still use it. The program's first thread looks for one that has none, and
// tells the others its number through barriers, since Triton's code may have taken all of shared memory.
#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/triton/debug_build.h"
#include "engine/triton/debug_entries.h"

namespace warplight::triton {
namespace {

using namespace ptx;

constexpr quint64 poolSize = 256 << 20;
constexpr quint64 mostFrames = 2048;

constexpr const char* leaseCode = R"(
.reg .b32 %wl_own, %wl_number, %wl_part;
.reg .pred %wl_is;
mov.u32 %wl_part, %tid.x;
setp.lt.u32 %wl_leads, %wl_part, LEADING_THREADS;
mov.u32 %wl_own, 0;
setp.ne.u32 %wl_is, %wl_part, 0;
@%wl_is bra $wl_leased;
mov.u32 %wl_own, %ctaid.x;
mov.u32 %wl_part, %ctaid.y;
mov.u32 %wl_number, %nctaid.x;
mad.lo.u32 %wl_own, %wl_part, %wl_number, %wl_own;
$wl_try:
add.u32 %wl_own, %wl_own, 1;
rem.u32 %wl_own, %wl_own, FRAME_COUNT;
mov.u64 %wl_lease, wl_leases;
mad.wide.u32 %wl_lease, %wl_own, 4, %wl_lease;
mov.u32 %wl_part, %ntid.x;
atom.acquire.gpu.global.cas.b32 %wl_part, [%wl_lease], 0, %wl_part;
setp.ne.u32 %wl_is, %wl_part, 0;
@%wl_is bra $wl_try;
$wl_leased:
mov.u32 %wl_number, 0;
)";

constexpr const char* codeForBit = R"(
and.b32 %wl_part, %wl_own, BIT;
setp.ne.u32 %wl_is, %wl_part, 0;
barrier.red.or.pred %wl_is, 0, %wl_is;
@%wl_is or.b32 %wl_number, %wl_number, BIT;
)";

constexpr const char* addressCode = R"(
mov.u64 %wl_lease, wl_leases;
mad.wide.u32 %wl_lease, %wl_number, 4, %wl_lease;
mov.u64 %wl_frame, wl_frames;
mad.wide.u32 %wl_frame, %wl_number, FRAME_SIZE, %wl_frame;
)";

QByteArray prologueOf(const Description& description, quint64 frames, bool allWarpsLead) {
    constexpr int threadsInWarp = 32;
    constexpr int mostThreads = 1024;
    QByteArray code = leaseCode;
    for (quint64 bit = 1; bit < frames; bit *= 2)
        code += QByteArray(codeForBit).replace("BIT", QByteArray::number(bit));
    code += addressCode;
    for (const Description::Variable& variable : description.variables)
        if (!variable.shape.isEmpty())
            code += "add.u64 %wl_element, %wl_frame, " + QByteArray::number(variable.offset) +
                    ";\ncvta.global.u64 %wl_element, %wl_element;\nst.local.u64 [" + slotsSymbol + '+' +
                    QByteArray::number(variable.slot) + "], %wl_element;\n";
    code.replace("LEADING_THREADS", QByteArray::number(allWarpsLead ? mostThreads : threadsInWarp));
    code.replace("FRAME_COUNT", QByteArray::number(frames));
    code.replace("FRAME_SIZE", QByteArray::number(description.frameSize));
    return "{\n" + code + "}\n";
}

Variable poolVariable(const QByteArray& name, quint64 size) {
    return {name, ".global .align 16 .b8 " + name + '[' + QByteArray::number(size) + ']'};
}

} // namespace

void addFrames(KernelCopy& copy, const Description& description, bool allWarpsLead) {
    const quint64 frameSize = std::max<quint64>(description.frameSize, 1);
    const quint64 frames = std::min(poolSize / frameSize, mostFrames);
    if (frames == 0)
        throw Failure(Tr::tr("The values of one program take more than %1 MiB.").arg(poolSize >> 20));
    Module& unit = copy.program.units.first();
    unit.variables << poolVariable("wl_leases", frames * sizeof(quint32))
                   << poolVariable("wl_frames", frames * frameSize);
    Function& kernel = *std::ranges::find(unit.functions, true, &Function::isKernel);
    QList<Statement> body;
    bool hasPrologue = false;
    for (const Statement& statement : std::as_const(kernel.body)) {
        const bool isCode = statement.kind == Statement::Kind::Instruction || statement.kind == Statement::Kind::Open;
        if (isCode && !hasPrologue)
            appendInserted(body, prologueOf(description, frames, allWarpsLead), statement.position);
        hasPrologue |= isCode;
        if (statement.is(Opcode::Ret) || statement.is(Opcode::Exit))
            appendInserted(body, statement.guard().toByteArray() + " red.release.gpu.global.add.s32 [%wl_lease], -1;",
                           statement.position);
        body << statement;
    }
    kernel.body = body;
}

} // namespace warplight::triton
