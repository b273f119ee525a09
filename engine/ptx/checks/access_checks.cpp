// Puts the `memory`, `init` and `races` checks before each access. One that is out of bounds is then left out, so that
// the program goes on and nothing else is damaged. `order` needs the same places, for a dry run or a stop at a race.
#include "engine/ptx/checks/global_race_checks.h"
#include "engine/ptx/checks/shared_shadow_checks.h"
#include "engine/ptx/ir/wgmma.h"

namespace warplight::ptx {
namespace {

using agent::Touch;

bool isScalar(const Access& access) {
    return access.kind == Access::Kind::Scalar;
}

class AccessChecks {
public:
    explicit AccessChecks(CheckWriter& writer)
        : out_(writer), origins_(writer.origins()), candidates_(raceCandidatesOf(writer)),
          sharedShadow_(writer, candidates_), globalRaces_(writer, candidates_) {
        for (const Variable& variable : writer.module().variables)
            if (variable.space != Variable::Space::Other)
                moduleVariables_ << variable.name;
    }

    void apply() {
        for (index_ = 0; index_ < out_.function().body.size(); ++index_) {
            const Statement& statement = out_.at(index_);
            if (statement.isInserted)
                continue;
            const QList<Access> accesses = accessesOf(statement);
            if (!accesses.isEmpty())
                checkAccessesOf(statement, accesses);
            if (statement.is(Opcode::Wgmma))
                checkMatricesOf(statement);
            globalRaces_.followLoads(index_, accesses);
        }
        if (out_.plan().usesPoison && out_.function().isKernel)
            addPoisonChecks(out_);
        // Beside the shadow of shared memory, a fast path would only cost time to compile.
        const bool hasShadow = out_.plan().traits.hasSharedMemory && out_.plan().tracksOrigins();
        if (out_.isOptimised() && !out_.plan().isCompact && !hasShadow && !out_.wants(agent::OrderCheck))
            addFastPaths(out_);
    }

private:
    // The whole warpgroup has to run it, so it is never left out.
    void checkMatricesOf(const Statement& product) {
        const int site = out_.numberOf(agent::MemoryCheck, {.space = Space::Shared}, nullptr, index_);
        QByteArray code;
        for (const SharedMatrix& matrix : sharedMatricesOf(product)) {
            if (site != 0)
                code +=
                    out_.run("check_matrix", QByteArrayList{literal(site)} + matrix.arguments(), "%wl_verdict", true) +
                    out_.obeyVerdict();
            code += sharedShadow_.ofMatrix(index_, matrix.arguments());
        }
        if (!code.isEmpty())
            out_.addBefore(index_, out_.guarded(index_, code));
    }

    void checkAccessesOf(const Statement& instruction, const QList<Access>& accesses) {
        const QByteArray after = out_.newLabel();
        const QByteArray leaveOut = zeroingOfResults(instruction) + "bra " + after + ";\n";
        const Access& first = accesses.first();
        skip_ = first.canBeSkipped ? leaveOut : QByteArray();
        QByteArray code;
        if (first.kind == Access::Kind::MatrixLine) {
            code = matrixCode(first, leaveOut);
        } else if (first.kind == Access::Kind::TensorBox) {
            code = tensorCode(first, accesses.last());
        } else {
            for (const Access& access : accesses)
                code += unlessEmpty(access, codeFor(access));
        }
        if (code.isEmpty())
            return;
        if (out_.electsLane())
            addCheckThatRejoins(instruction, code, after);
        else
            out_.addAccessCheck(index_, out_.guarded(index_, code), after + ":\n");
    }

    void addCheckThatRejoins(const Statement& instruction, const QByteArray& code, const QByteArray& after) {
        const QByteArray lanes = out_.newRegister(32);
        const QByteArray guard = instruction.guard().toByteArray();
        const QByteArray bypass = guard.isEmpty() ? guard : oppositeOf(guard) + " bra " + after + ";\n";
        out_.addAccessCheck(index_, activeLanesInto(lanes) + bypass + code,
                            after + ":\nbar.warp.sync " + lanes + ";\n");
    }

    // The whole warp runs the instruction or leaves it out. The vote also brings its lanes together again.
    QByteArray matrixCode(const Access& access, const QByteArray& leaveOut) {
        const QByteArray judged = out_.newLabel();
        const QByteArray good = out_.newLabel();
        skip_ = "mov.pred %wl_bad_line, 1;\nbra " + judged + ";\n";
        const QByteArray code = codeFor(access);
        if (code.isEmpty())
            return {};
        return "mov.pred %wl_bad_line, 0;\n" + leaveWithoutLine(access, judged) + code + judged +
               ":\nvote.sync.any.pred %wl_bad_line, %wl_bad_line, -1;\n@!%wl_bad_line bra.uni " + good + ";\n" +
               leaveOut + good + ":\n";
    }

    QByteArray tensorCode(const Access& tensor, Access inShared) {
        if (!out_.plan().traits.readsTensorMaps)
            return {};
        const QByteArrayList box = QByteArrayList{"%wl_address"} + tensor.coordinates;
        QByteArray code;
        if (const int site = out_.numberOf(agent::MemoryCheck, tensor, nullptr, index_))
            code = out_.run("check_box", QByteArrayList{literal(site)} + box, "%wl_verdict", true) +
                   out_.obeyVerdict(skip_);
        if (tensor.touch == Touch::Write && out_.wants(agent::InitCheck))
            code += out_.run("note_written_box", box, "%wl_verdict", true);
        inShared.sizeOperand = "%wl_value";
        if (const QByteArray shared = unlessEmpty(inShared, codeFor(inShared)); !shared.isEmpty())
            code += out_.run("size_of_box", {"%wl_address", out_.updatesShadowAt(index_) ? "%wl_shadow" : "0"},
                             "%wl_value", true) +
                    shared;
        if (const QByteArray race = globalRaces_.ofAccess(index_, tensor); !race.isEmpty()) {
            const QByteArray empty = out_.newLabel();
            code += out_.run("start_of_box", box, "%wl_address", true) +
                    "setp.eq.u64 %wl_holds, %wl_address, 0;\n@%wl_holds bra " + empty + ";\n" + race + empty + ":\n";
        }
        return code.isEmpty() ? code : out_.wideAddressOf(tensor, "%wl_address") + code;
    }

    // A read that is left out would otherwise give what its register held before. ptxas would then have to keep all
    // such registers for the whole of a loop.
    QByteArray zeroingOfResults(const Statement& instruction) const {
        if (out_.plan().isDryRun)
            return madeUpResults(instruction);
        QByteArray code;
        for (const QByteArray& result : out_.isOptimised() ? resultsOf(instruction) : QByteArrayList())
            if (const int bits = out_.bitsOf(result); bits == 16 || bits == 32 || bits == 64)
                code += "mov.b" + literal(bits) + ' ' + result + ", 0;\n";
        return code;
    }

    QByteArray madeUpResults(const Statement& instruction) const {
        QByteArray code;
        for (const QByteArray& result : resultsOf(instruction))
            if (const int bits = out_.bitsOf(result); bits == 16 || bits == 32 || bits == 64)
                code += "selp.b" + literal(bits) + ' ' + result + ", 1, 0, %wl_holds;\n";
        if (code.isEmpty())
            return code;
        return out_.run("dry_value", {}, "%wl_word") + "setp.ne.u32 %wl_holds, %wl_word, 0;\n" + code;
    }

    // For an access to global memory, whose address is in %wl_address.
    QByteArray orderCode(const Access& access, bool isOfModule) {
        const int site = siteOf(agent::OrderCheck, access);
        if (site == 0)
            return {};
        const bool isNoted = access.isPlain || access.touch == Touch::Update;
        if (out_.plan().isDryRun)
            return out_.run("dry_access",
                            {literal(site), "%wl_address", sizeOf(access), literal(access.alignment),
                             literal(access.touch), literal(isNoted), literal(isOfModule)},
                            "%wl_verdict", true) +
                   out_.obeyVerdict(skip_);
        if (!isNoted)
            return {};
        return out_.run("stop_at_race", {literal(site), "%wl_address", sizeOf(access), literal(access.touch)},
                        "%wl_verdict", true) +
               out_.obeyVerdict();
    }

    int siteOf(agent::CheckBit check, const Access& access) {
        return out_.numberOf(check, access, origins_.of(access.base), index_);
    }

    // As an operand.
    static QByteArray sizeOf(const Access& access) {
        return access.sizeOperand.isEmpty() ? literal(access.size) : "%wl_size";
    }

    // Empty if the check is to report at once.
    QByteArray originRegisterFor(int site, unsigned routes) {
        return site != 0 && out_.at(index_).is(Opcode::Ld) ? out_.originRegisterOf(index_, site, routes) : QByteArray();
    }

    QByteArray codeFor(const Access& access) {
        const Extent* extent = origins_.of(access.base);
        const bool isAtFixedPlaceInFrame = access.base == "%SP" || access.base == "%SPL";
        const bool needsVariable = access.space == Space::Local || access.space == Space::Constant;
        if (isAtFixedPlaceInFrame || (needsVariable && !extent))
            return {};
        if (extent && extent->isOfModule())
            return moduleVariableCode(access, *extent);
        if (moduleVariables_.contains(access.base))
            return out_.plan().isDryRun && access.touch != Touch::Read ? skip_ : QByteArray();
        if (access.space == Space::Global)
            return globalCode(access);
        if (extent && !extent->isShared()) {
            const QByteArray bounds = variableBounds(access, *extent);
            return bounds.isEmpty() ? bounds : out_.windowOffsetOf(access, Space::Local, "%wl_offset") + bounds;
        }
        if (access.space != Space::Generic || extent)
            return sharedCode(access, extent);
        QByteArray global = onlyIn("global", access, globalCode(access));
        if (!out_.plan().traits.hasSharedMemory)
            return global;
        return global +
               onlyIn(mayBeInCluster(access) ? "shared::cluster" : "shared", access, sharedCode(access, nullptr));
    }

    bool mayBeInCluster(const Access& access) const {
        return access.space == Space::Cluster ||
               (access.space == Space::Generic && out_.plan().traits.hasClusterMemory);
    }

    QByteArray onlyIn(const QByteArray& space, const Access& access, const QByteArray& code) {
        if (code.isEmpty())
            return {};
        const QByteArray elsewhere = out_.newLabel();
        return out_.wideAddressOf(access, "%wl_address") + "isspacep." + space +
               " %wl_holds, %wl_address;\n@!%wl_holds bra " + elsewhere + ";\n" + code + elsewhere + ":\n";
    }

    // The hardware has no atomic for most operations on 8 or 16 bits. Libraries read and swap the word around the
    // element, whose other bytes may lie past the buffer's end. They are put back as they were.
    bool mayBeWidenedAtomic(const Access& access) const {
        return out_.plan().traits.hasWordAtomics && access.size == wordSize && access.touch != Touch::Write &&
               (out_.at(index_).is(Opcode::Ld) || isWordAtomic(out_.at(index_)));
    }

    QByteArray globalBounds(const Access& access) {
        const int site = siteOf(agent::MemoryCheck, access);
        if (site == 0)
            return {};
        const QByteArrayList arguments{literal(site), "%wl_address", mayBeWidenedAtomic(access) ? "1" : sizeOf(access),
                                       literal(access.alignment)};
        const QByteArray check = isScalar(access) ? out_.run("check_global", arguments)
                                                  : out_.run("check_global_range", arguments, "%wl_verdict", true);
        return check + out_.obeyVerdict(skip_);
    }

    QByteArray globalInitCode(const Access& access) {
        const QByteArray size = literal(access.size);
        const int site = out_.initSiteOf(access, index_);
        QByteArray code;
        if (const QByteArray origin = originRegisterFor(site, ValueUses::ThroughRegisters); !origin.isEmpty())
            code = out_.run("origin_of_global", {literal(site), "%wl_address", size}, origin);
        else if (site != 0)
            code = out_.run("check_written", {literal(site), "%wl_address", size}) + out_.obeyVerdict();
        if (!out_.wants(agent::InitCheck) || access.touch == Touch::Read)
            return code;
        return code + (isScalar(access)
                           ? out_.run("note_written", {"%wl_address", size})
                           : out_.run("note_written_range", {"%wl_address", sizeOf(access)}, "%wl_verdict", true));
    }

    QByteArray atWideAddress(const Access& access, QByteArray code) {
        code += globalRaces_.ofAccess(index_, access);
        return code.isEmpty() ? code : out_.wideAddressOf(access, "%wl_address") + code;
    }

    QByteArray globalCode(const Access& access) {
        if (out_.plan().isDryRun)
            return atWideAddress(access, orderCode(access, false));
        QByteArray code = globalBounds(access);
        code += orderCode(access, false);
        return atWideAddress(access, code + globalInitCode(access));
    }

    // A copy reads constants as global memory, so all spaces have the same address for such a variable.
    QByteArray moduleVariableCode(const Access& access, const Extent& extent) {
        const int site = siteOf(agent::MemoryCheck, access);
        if (site == 0)
            return atWideAddress(access, {});
        const QByteArray check =
            out_.run("check_module_variable", {literal(site), "%wl_address", sizeOf(access), literal(access.alignment),
                                               "%wl_variable_start", extent.length()});
        QByteArray code = "mov.u64 %wl_variable_start, " + extent.symbol + ";\n" + check + out_.obeyVerdict(skip_);
        if (out_.plan().isDryRun)
            code += orderCode(access, true);
        return atWideAddress(access, code);
    }

    // A copy that reads nothing may be given any address.
    QByteArray unlessEmpty(const Access& access, const QByteArray& code) {
        if (access.sizeOperand.isEmpty() || code.isEmpty())
            return code;
        const QByteArray empty = out_.newLabel();
        QByteArray size = "mov.u32 %wl_size, " + access.sizeOperand;
        if (out_.bitsOf(access.sizeOperand) == 1)
            size = "selp.u32 %wl_size, 0, " + literal(access.size) + ", " + access.sizeOperand;
        else if (out_.bitsOf(access.sizeOperand) == 64)
            size = "cvt.u32.u64 %wl_size, " + access.sizeOperand;
        return size + ";\nsetp.eq.u32 %wl_holds, %wl_size, 0;\n@%wl_holds bra " + empty + ";\n" + code + empty + ":\n";
    }

    QByteArray variableBounds(const Access& access, const Extent& extent) {
        const int site = siteOf(agent::MemoryCheck, access);
        if (site == 0)
            return {};
        QByteArray code = CheckWriter::windowOffsetOf(extent.symbol, "%wl_start");
        if (extent.isShared() && mayBeInCluster(access))
            code += out_.run("in_block_of", {"%wl_start", "%wl_offset"}, "%wl_start");
        return code + "mov.u32 %wl_length, " + extent.length() + ";\n" +
               out_.run("check_variable", {literal(site), "%wl_offset", sizeOf(access), literal(access.alignment),
                                           "%wl_start", "%wl_length"}) +
               out_.obeyVerdict(skip_);
    }

    QByteArray sharedBounds(const Access& access, const Extent* extent) {
        const int site = siteOf(agent::MemoryCheck, access);
        if (site == 0)
            return {};
        QByteArray code;
        if (mayBeInCluster(access))
            code = "mov.u32 %wl_length, %cluster_nctarank;\n" +
                   out_.run("check_rank", {literal(site), "%wl_offset", "%wl_length"}) + out_.obeyVerdict(skip_);
        if (extent)
            return code + variableBounds(access, *extent);
        return code +
               out_.run("check_shared", {literal(site), "%wl_offset", sizeOf(access), literal(access.alignment)}) +
               out_.obeyVerdict(skip_);
    }

    QByteArray sharedCode(const Access& access, const Extent* extent) {
        QByteArray code = sharedBounds(access, extent);
        code += sharedShadow_.ofAccess(index_, access);
        const Space window = mayBeInCluster(access) ? Space::Cluster : Space::Shared;
        return code.isEmpty() ? code : out_.windowOffsetOf(access, window, "%wl_offset") + code;
    }

    CheckWriter& out_;
    const Origins& origins_;
    RaceCandidates candidates_;
    SharedShadowChecks sharedShadow_;
    GlobalRaceChecks globalRaces_;
    QSet<QByteArray> moduleVariables_;
    qsizetype index_ = 0;
    QByteArray skip_; // The code that leaves the access out.
};

} // namespace

void checkAccesses(CheckWriter& writer) {
    AccessChecks(writer).apply();
}

} // namespace warplight::ptx
