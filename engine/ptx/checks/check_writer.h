#pragma once

#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {

constexpr int wordSize = 4;

// Gathers the checks for one function, and puts them in all at once. Statements are named by their index in its body.
// Its code has the registers %wl_shadow and %wl_verdict, and the scratch ones that body() declares.
class CheckWriter {
public:
    CheckWriter(const Module& module, const Function& function, const DebugInfo& debugInfo, const CheckPlan& plan,
                InsertedChecks& inserted);

    const Module& module() const { return module_; }
    const Function& function() const { return function_; }
    const Statement& at(qsizetype index) const { return function_.body.at(index); }
    // The function's own instructions, without those that passes have added.
    const QList<qsizetype>& instructions() const { return instructions_; }
    const SourcePoint& sourceAt(qsizetype index) const { return sources_.at(index); }
    bool isOptimised() const { return module_.dwarf.isEmpty(); }
    bool wants(agent::CheckBit check) const { return (plan_.checks & check) != 0; }
    const CheckPlan& plan() const { return plan_; }
    agent::CheckNeeds& needs() { return inserted_.needs; }
    void addTraits(uint32_t traits) { inserted_.traits |= traits; }
    bool hasTrait(agent::CopyTrait trait) const { return (inserted_.traits & trait) != 0; }
    bool watchesShared() const { return inserted_.watchesShared; }
    // For each access that goes into the shadow.
    void noteSharedAccess(bool canRace, agent::Touch touch, agent::Completion completion);
    void noteGlobalAccess(int size);
    const Origins& origins() const { return origins_; }
    const ValueUses& valueUses() const;

    Place placeAt(qsizetype index) const;
    // For a library's function: its sites are given this place of the user's, from which alone it is called.
    void standFor(const Place& caller) { caller_ = caller; }
    // Equal sites on one line share a number. 0 if that check is off, or the line is ignored.
    int numberOf(CheckSite site, qsizetype index);
    // `extent` is the variable that the address comes from, or null.
    int numberOf(agent::CheckBit check, const Access& access, const Extent* extent, qsizetype index);
    // A matrix or a copy may well hold unwritten padding that nothing uses, and so has none.
    int initSiteOf(const Access& access, qsizetype index);
    QByteArray newLabel();
    QByteArray newRegister(int bits);
    // 0 if the function does not declare it.
    int bitsOf(const QByteArray& name) const;

    // Code that puts an access's address into a register of 64 bits.
    QByteArray wideAddressOf(const Access& access, const QByteArray& into) const;
    // Addresses in shared and local memory are offsets of 32 bits. These two overwrite %wl_wide.
    QByteArray windowOffsetOf(const Access& access, Space window, const QByteArray& into) const;
    static QByteArray windowOffsetOf(const QByteArray& variable, const QByteArray& into);

    // For a read whose value may be undefined, as undefined_values.cpp tells: the register in which its check is to
    // leave the origin. Empty if the check is to report at once.
    QByteArray originRegisterOf(qsizetype index, int site, unsigned routes);
    void setOriginRegister(qsizetype index, const QByteArray& name) { originRegisters_[index] = name; }
    const QHash<qsizetype, QByteArray>& originRegisters() const { return originRegisters_; }

    // Code that runs a routine. It is pasted into optimised code, unless it is `rare` or the function has too many.
    QByteArray run(const QByteArray& routine, const QByteArrayList& arguments, const QByteArray& result = "%wl_verdict",
                   bool isRare = false) const;
    // Code that stops or runs `skip`, as the last routine has decided.
    QByteArray obeyVerdict(const QByteArray& skip = {});
    // The same code, for the threads that pass the instruction's guard.
    QByteArray guarded(qsizetype index, const QByteArray& code);
    // ptxas turns an instruction that only the elected lane runs into one for the whole warp, without a guard. A check
    // that takes long lets the other lanes go ahead, and they would then run it with stale operands. So in such a
    // function, the lanes have to wait for each other after each check.
    bool electsLane() const { return electsLane_; }

    // Code never lands among the parts of a call.
    void addBefore(qsizetype index, const QByteArray& code) { before_[callStarts_.value(index, index)] += code; }
    void addAfter(qsizetype index, const QByteArray& code) { after_[callEnds_.value(index, index)] += code; }
    // The check of an access, and what follows the access: a label to which that check may skip.
    void addAccessCheck(qsizetype index, const QByteArray& code, const QByteArray& ending) {
        accessChecks_[index] = {code, ending};
    }
    bool hasAccessCheck(qsizetype index) const { return accessChecks_.contains(index); }
    // That check does more than judge the address, so it has to run even where the address is known to be good.
    void updateShadowAt(qsizetype index) { shadowUpdates_ << index; }
    bool updatesShadowAt(qsizetype index) const { return shadowUpdates_.contains(index); }
    // These statements run without their access checks if the test leaves %wl_holds true.
    void addFastPath(qsizetype first, qsizetype last, const QByteArray& test) { fastPaths_[first] = {last, test}; }
    void addAtEntry(const QByteArray& code) { entry_ += code; }
    bool mentions(const QByteArray& name) const;
    QList<Statement> body() const;

private:
    void findCalls();
    enum class Form { Usual, Unchecked, Fallback }; // The last two are those of a fast path.

    void append(QList<Statement>& body, qsizetype index, Form form) const;
    QList<Statement> withCalls() const;
    QString pathOf(int file) const;
    void readDeclaration(const QByteArray& text);

    const Module& module_;
    const Function& function_;
    const DebugInfo& debugInfo_;
    const CheckPlan& plan_;
    InsertedChecks& inserted_;
    Origins origins_;
    mutable std::optional<ValueUses> valueUses_;
    QHash<qsizetype, QByteArray> originRegisters_;
    QList<qsizetype> instructions_;
    QList<SourcePoint> sources_;
    QHash<qsizetype, qsizetype> callStarts_;
    QHash<qsizetype, qsizetype> callEnds_;
    QHash<QByteArray, int> registerBits_; // Of a name, or of all that add a number to it.
    QHash<std::pair<int, int>, QList<int>> sitesByLine_;
    QHash<qsizetype, QByteArray> before_;
    QHash<qsizetype, QByteArray> after_;
    QHash<qsizetype, std::pair<QByteArray, QByteArray>> accessChecks_;
    QHash<qsizetype, std::pair<qsizetype, QByteArray>> fastPaths_;
    QSet<qsizetype> shadowUpdates_;
    QByteArray declarations_;
    QByteArray entry_;
    std::optional<Place> caller_;
    int names_ = 0;
    bool electsLane_ = false;
};

template <typename Number>
QByteArray literal(Number value) {
    return QByteArray::number(qint64(value));
}

// Code that mixes the values which a write stores into %wl_value.
QByteArray digestOf(const CheckWriter& writer, const Access& access);
// Code that puts the mask of the active lanes into a register, for a later `bar.warp.sync`.
QByteArray activeLanesInto(const QByteArray& name);

// Each is in a file of its own.
void checkAccesses(CheckWriter& writer);
void addFastPaths(CheckWriter& writer);
bool canUsePoison(const CheckWriter& writer);
void addPoisonChecks(CheckWriter& writer);
void checkSynchronisation(CheckWriter& writer, bool comparesBarriers);
// After the checks of all functions' accesses.
void followOrdering(CheckWriter& writer);
void checkProducts(CheckWriter& writer);
// After all checks of the function.
void keepProductsFused(CheckWriter& writer);
// For a finished function.
void reconvergeAfterCalls(QList<Statement>& body);
void addDryRunExits(CheckWriter& writer);
// After the checks of accesses and of synchronisation.
void followUndefinedValues(CheckWriter& writer);

// Those in the list of checks. The walks above serve several checks at once, which then need no pass of their own.
#define CHECK(BIT, NAME, PASS, ...) void PASS(CheckWriter& writer); // NOLINT(readability-redundant-declaration)
#include "engine/protocol/check_list.inc"
#undef CHECK

// As the routines take them: the mask, the mode, the lane or distance, and the clamp.
QByteArrayList shuffleOperandsOf(const Statement& shuffle);
// Whether it is one of the function's own instructions that goes straight on, and involves no other thread.
bool isThreadLocal(const Statement& statement);

// The routines of engine/checks, which the build has turned into PTX. Names are given without "warplight_".
// Throws a Failure if this Warplight was built without them.
void requireRoutines();
// Code that calls one, and leaves its result in a register. Arguments are registers of the right size, or numbers.
QByteArray routineCall(const QByteArray& name, QByteArrayList arguments, const QByteArray& result);
// Puts routines' bodies in place of such calls, so that ptxas optimises them together with the function.
class RoutinePaster {
public:
    void paste(const Statement& call, QList<Statement>& body);
    // For the function's start.
    QByteArray declarations() const;

private:
    QMap<QByteArray, int> registers_;
};
// Defines those that the unit calls.
void addCalledRoutines(Module& unit);
void allowRoutines(Module& unit);
// After that. engine/checks/copy_constants.cuh lists them.
void fillInConstants(Module& unit, const InsertedChecks& inserted, const QByteArray& architecture);

} // namespace warplight::ptx
