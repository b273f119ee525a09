// Puts the `memory`, `init` and `races` checks before each access. One that is out of bounds is then left out, so that
// the program goes on and nothing else is damaged.
#include "engine/ptx/check_writer.h"
#include "engine/ptx/instruction.h"
#include "engine/ptx/origins.h"

namespace warplight::ptx {
namespace {

using agent::Touch;
using Space = Access::Space;

class AccessChecks {
public:
    explicit AccessChecks(CheckWriter& writer) : out_(writer), origins_(writer.module(), writer.function()) {
        for (const Variable& variable : writer.module().variables)
            if (variable.space != Variable::Space::Other)
                moduleVariables_ << variable.name;
    }

    void apply() {
        for (index_ = 0; index_ < out_.function().body.size(); ++index_) {
            const Statement& statement = out_.at(index_);
            if (statement.isInserted)
                continue;
            if (statement.kind == Statement::Kind::Instruction)
                checkInstruction(statement);
            if (endsBasicBlock(statement))
                loadsBehind_.clear();
        }
        if (out_.plan().usesPoison && out_.function().isKernel)
            addPoisonChecks(out_, origins_);
        // Beside notes about shared memory, a fast path would only cost time to compile.
        if (out_.isOptimised() && !(out_.plan().hasSharedMemory && out_.plan().notesSharedWords()))
            addFastPaths(out_, origins_);
    }

private:
    void checkInstruction(const Statement& instruction) {
        const QList<Access> accesses = accessesOf(instruction);
        const QByteArray after = accesses.isEmpty() ? QByteArray() : out_.newLabel();
        skip_ = accesses.isEmpty() ? QByteArray() : zeroingOfResults(instruction) + "bra " + after + ";\n";
        QByteArray code;
        for (const Access& access : accesses)
            code += codeFor(access);
        if (!code.isEmpty()) {
            const QByteArray scope =
                "{\n.reg .b64 %wl_address;\n.reg .b32 %wl_offset, %wl_size, %wl_start, %wl_value;\n";
            out_.addAccessCheck(index_, out_.guarded(index_, scope + code + "}\n"), after);
        }
        if (out_.wants(agent::RaceCheck))
            followLoads(instruction, accesses);
    }

    // A read that is left out would otherwise give what its register held before. ptxas would then have to keep all
    // such registers for the whole of a loop.
    QByteArray zeroingOfResults(const Statement& instruction) const {
        QByteArray code;
        for (const QByteArray& result : out_.isOptimised() ? resultsOf(instruction) : QByteArrayList())
            if (const int bits = out_.bitsOf(result); bits == 16 || bits == 32 || bits == 64)
                code += "mov.b" + literal(bits) + ' ' + result + ", 0;\n";
        return code;
    }

    void followLoads(const Statement& instruction, const QList<Access>& accesses) {
        constexpr qsizetype mostFollowed = 4;
        QList<qsizetype> loads;
        if (accesses.isEmpty() && !instruction.is("call")) {
            for (const QByteArray& input : inputsOf(instruction))
                loads << loadsBehind_.value(input);
        } else if (accesses.size() == 1 && accesses[0].touch == Touch::Read && mayBeLostUpdate(accesses[0])) {
            loads << index_;
        }
        // The value that is updated tends to be the first or the last that is read.
        if (loads.size() > mostFollowed)
            loads.remove(mostFollowed / 2, loads.size() - mostFollowed);
        for (const QByteArray& result : resultsOf(instruction))
            loadsBehind_[result] = loads;
    }

    bool mayBeLostUpdate(const Access& access) const {
        const bool mayBeGlobal = access.space == Space::Global || access.space == Space::Generic;
        return mayBeGlobal && access.isPlain && access.size >= 4 && !origins_.of(access.base) &&
               out_.at(index_).guard().isEmpty() && !out_.at(index_).opcode().contains(".nc");
    }

    int siteOf(agent::CheckBit check, const Access& access) {
        return out_.numberOf(check, access, origins_.of(access.base), index_);
    }

    bool isSymbol(const QByteArray& name) const { return origins_.isVariable(name) || moduleVariables_.contains(name); }

    QByteArray wideAddress(const Access& access, const QByteArray& into) const {
        QByteArray code = "mov.b64 " + into + ", " + access.base + ";\n";
        if (isSymbol(access.base))
            code = "mov.u64 " + into + ", " + access.base + ";\n";
        return code + "add.s64 " + into + ", " + into + ", " + literal(access.offset) + ";\n";
    }

    // Shared and local addresses are offsets, in registers of either width.
    QByteArray windowOffset(const Access& access, bool isShared) const {
        if (access.space == Space::Generic && !isSymbol(access.base))
            return wideAddress(access, "%wl_address") + "cvta.to." + (isShared ? "shared" : "local") +
                   ".u64 %wl_wide, %wl_address;\ncvt.u32.u64 %wl_offset, %wl_wide;\n";
        const QByteArray base = isSymbol(access.base) ? startOf(access.base, "%wl_offset")
                                                      : "cvt.u32.u32 %wl_offset, " + access.base + ";\n";
        return base + "add.s32 %wl_offset, %wl_offset, " + literal(access.offset) + ";\n";
    }

    static QByteArray startOf(const QByteArray& symbol, const QByteArray& into) {
        return "mov.u64 %wl_wide, " + symbol + ";\ncvt.u32.u64 " + into + ", %wl_wide;\n";
    }

    QByteArray codeFor(const Access& access) {
        const Extent* extent = origins_.of(access.base);
        const bool isAtFixedPlaceInFrame = access.base == "%SP" || access.base == "%SPL";
        if (isAtFixedPlaceInFrame || (access.space == Space::Local && !extent))
            return {};
        if (access.space == Space::Global || moduleVariables_.contains(access.base))
            return globalCode(access);
        if (extent && !extent->isShared) {
            const QByteArray bounds = variableBounds(access, *extent);
            return bounds.isEmpty() ? bounds : windowOffset(access, false) + bounds;
        }
        if (access.space == Space::Shared || extent)
            return sharedCode(access, extent);
        const QByteArray global = onlyIn("global", access, globalCode(access));
        return out_.plan().hasSharedMemory ? global + onlyIn("shared", access, sharedCode(access, nullptr)) : global;
    }

    QByteArray onlyIn(const QByteArray& space, const Access& access, const QByteArray& code) {
        if (code.isEmpty())
            return {};
        const QByteArray elsewhere = out_.newLabel();
        return wideAddress(access, "%wl_address") + "isspacep." + space + " %wl_holds, %wl_address;\n@!%wl_holds bra " +
               elsewhere + ";\n" + code + elsewhere + ":\n";
    }

    QByteArray globalCode(const Access& access) {
        const QByteArray size = literal(access.size);
        const bool isKnownMemory = !moduleVariables_.contains(access.base);
        QByteArray code;
        if (const int site = isKnownMemory ? siteOf(agent::MemoryCheck, access) : 0) {
            const QByteArray reach = access.partialSize.isEmpty() ? size : "%wl_size";
            code += out_.run("check_global", {literal(site), "%wl_address", reach, size}) + out_.obeyVerdict(skip_);
        }
        const bool reads = access.touch == Touch::Read || access.readsFirst;
        if (const int site = isKnownMemory && reads ? siteOf(agent::InitCheck, access) : 0)
            code += out_.run("check_written", {literal(site), "%wl_address", size}) + out_.obeyVerdict();
        if (isKnownMemory && out_.wants(agent::InitCheck) && access.touch != Touch::Read)
            code += out_.run("note_written", {"%wl_address", size});
        if (access.touch == Touch::Write && out_.wants(agent::RaceCheck) && mayBeLostUpdate(access))
            code += updateCode(access);
        return code.isEmpty() ? code : unlessEmpty(access, wideAddress(access, "%wl_address") + code);
    }

    // A copy that reads nothing may be given any address.
    QByteArray unlessEmpty(const Access& access, const QByteArray& code) {
        if (access.partialSize.isEmpty())
            return code;
        const QByteArray empty = out_.newLabel();
        const QByteArray size = out_.bitsOf(access.partialSize) == 1
                                    ? "selp.u32 %wl_size, 0, " + literal(access.size) + ", " + access.partialSize
                                    : "mov.u32 %wl_size, " + access.partialSize;
        return size + ";\nsetp.eq.u32 %wl_holds, %wl_size, 0;\n@%wl_holds bra " + empty + ";\n" + code + empty + ":\n";
    }

    // Whether the write goes back to where one of its value's reads came from is only known when it runs.
    QByteArray updateCode(const Access& access) {
        QList<qsizetype> loads;
        for (const QByteArray& value : access.values)
            loads << loadsBehind_.value(value);
        const int site = loads.isEmpty() ? 0 : siteOf(agent::RaceCheck, access);
        if (site == 0)
            return {};
        out_.keepNotesAt(index_);
        out_.needs().notesUpdates = 1;
        const bool hasBarriers = out_.plan().hasBarriers;
        out_.needs().usesDesks |= hasBarriers;
        QByteArray code = "mov.b64 %wl_wide, 0;\n";
        for (const qsizetype load : std::as_const(loads)) {
            if (!keptAddresses_.contains(load)) {
                keptAddresses_[load] = out_.newRegister(64);
                out_.addBefore(load, wideAddress(accessesOf(out_.at(load)).first(), keptAddresses_[load]));
            }
            code += "setp.eq.u64 %wl_holds, %wl_address, " + keptAddresses_[load] + ";\n";
            code += "@%wl_holds mov.b64 %wl_wide, %wl_address;\n";
        }
        const QByteArray unrelated = out_.newLabel();
        return code + "setp.eq.u64 %wl_holds, %wl_wide, 0;\n@%wl_holds bra " + unrelated + ";\n" +
               out_.run("check_update",
                        {literal(site), hasBarriers ? "%wl_desk" : "0", "%wl_address", literal(hasBarriers)},
                        "%wl_verdict", true) +
               out_.obeyVerdict() + unrelated + ":\n";
    }

    QByteArray variableBounds(const Access& access, const Extent& extent) {
        const int site = siteOf(agent::MemoryCheck, access);
        if (site == 0)
            return {};
        return startOf(extent.symbol, "%wl_start") + "mov.u32 %wl_size, " + extent.length() + ";\n" +
               out_.run("check_variable",
                        {literal(site), "%wl_offset", literal(access.size), "%wl_start", "%wl_size"}) +
               out_.obeyVerdict(skip_);
    }

    QByteArray digestOfValues(const Access& access) const {
        QByteArray code = "mov.u32 %wl_value, 0;\n";
        for (const QByteArray& value : access.values) {
            const int bits = out_.bitsOf(value);
            if (bits == 64)
                code += "mov.b64 {%wl_word, %wl_start}, " + value + ";\nxor.b32 %wl_word, %wl_word, %wl_start;\n";
            else if (bits == 32)
                code += "mov.b32 %wl_word, " + value + ";\n";
            else if (bits == 16)
                code += "mov.b32 %wl_word, {" + value + ", " + value + "};\n";
            else
                continue;
            code += "mad.lo.u32 %wl_value, %wl_value, 31, %wl_word;\n";
        }
        return code;
    }

    QByteArray sharedCode(const Access& access, const Extent* extent) {
        const QByteArray size = literal(access.size);
        QByteArray code;
        if (extent)
            code = variableBounds(access, *extent);
        else if (const int site = siteOf(agent::MemoryCheck, access))
            code = out_.run("check_shared", {literal(site), "%wl_offset", size}) + out_.obeyVerdict(skip_);
        if (out_.plan().notesSharedWords()) {
            const bool reads = access.touch == Touch::Read || access.readsFirst;
            const int raceSite = siteOf(agent::RaceCheck, access);
            const int initSite = reads ? siteOf(agent::InitCheck, access) : 0;
            out_.keepNotesAt(index_);
            out_.needs().usesDesks = 1;
            // It is too long to paste in at each access of an unrolled loop.
            code += digestOfValues(access) +
                    out_.run("touch_shared",
                             {literal(raceSite), literal(initSite), "%wl_desk", "%wl_offset", size,
                              literal(access.touch), "%wl_value"},
                             "%wl_verdict", true) +
                    out_.obeyVerdict();
        }
        return code.isEmpty() ? code : windowOffset(access, true) + code;
    }

    CheckWriter& out_;
    Origins origins_;
    QSet<QByteArray> moduleVariables_;
    qsizetype index_ = 0;
    QByteArray skip_; // The code that leaves the access out.
    QHash<QByteArray, QList<qsizetype>>
        loadsBehind_; // For a register: the reads of this basic block that it comes from.
    QHash<qsizetype, QByteArray> keptAddresses_;
};

} // namespace

void checkAccesses(CheckWriter& writer) {
    AccessChecks(writer).apply();
}

} // namespace warplight::ptx
