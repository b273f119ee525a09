// A read of unwritten memory, or a shuffle from a lane that takes no part, gives an undefined value. Right programs do
// both, and then drop the value: a guard skips the addition, or a scan runs over padding that nobody reads.
//
// So such a read is reported at once only if its value is sure to be used. Otherwise its check leaves an *origin*, a
// word that is 0 for a defined value and else tells of the read. Each register that the value can reach has a shadow
// register for that word. The origin follows the value through moves and choices, into shared memory and out again,
// from lane to lane, and into and out of a function that shuffles. It is reported before the first instruction that
// gives the value an effect. engine/checks/origins.cuh has the word's layout.
#include "engine/ptx/checks/check_writer.h"

namespace warplight::ptx {
namespace {

using Role = ValueUses::Role;
using Input = ValueUses::Input;

class UndefinedValues {
public:
    explicit UndefinedValues(CheckWriter& writer) : out_(writer) {}

    void apply() {
        takeOriginsOfCalls();
        if (out_.originRegisters().isEmpty())
            return;
        findShadowedRegisters();
        for (const qsizetype index : out_.instructions()) {
            reportUses(index);
            passOn(index);
            updateShadows(index);
        }
    }

private:
    const ValueUses& uses() const { return out_.valueUses(); }

    unsigned routes() const {
        return ValueUses::ThroughCalls | (out_.wants(agent::InitCheck) ? unsigned(ValueUses::ThroughShared) : 0U);
    }

    void takeOriginsOfParameters() {
        const QByteArrayList parameters = out_.function().parameters().mid(0, agent::mostPassedOrigins);
        QHash<qsizetype, QByteArray> origins;
        for (const qsizetype index : out_.instructions()) {
            const Statement& read = out_.at(index);
            const qsizetype place =
                read.is(Opcode::Ld, Space::Parameter) ? parameters.indexOf(inputsOf(read).value(0)) : -1;
            if (place < 0)
                continue;
            if (!origins.contains(place)) {
                origins[place] = out_.newRegister(64);
                out_.addAtEntry(out_.run("take_origin", {literal(place + 1)}, origins[place]));
            }
            out_.setOriginRegister(index, origins[place]);
        }
    }

    // A wide result is read in several parts, and all have the origin that the first takes from the table.
    void takeOriginsOfCalls() {
        const QSet<QByteArray>& shuffling = out_.plan().calls.shuffling;
        if (shuffling.isEmpty())
            return;
        if (shuffling.contains(out_.function().name))
            takeOriginsOfParameters();
        QByteArray origin;
        for (const qsizetype index : out_.instructions()) {
            const Statement& instruction = out_.at(index);
            if (instruction.is(Opcode::Call) && shuffling.contains(calleeOf(instruction))) {
                const int site = out_.numberOf({agent::SyncCheck}, index);
                origin = out_.newRegister(64);
                out_.needs().passesOrigins = 1;
                out_.addAfter(index, out_.run("origin_of_result", {literal(site)}, origin));
            } else if (shuffling.contains(uses().calleeAt(index))) {
                out_.setOriginRegister(index, origin);
            }
        }
    }

    bool isUseOf(const Input& input, qsizetype index) const {
        return ValueUses::commits(input.role, routes()) ||
               (input.role == Role::Computes && uses().isSureToBeUsed(index, routes()));
    }

    bool flowsIntoResult(const Input& input, qsizetype index) const {
        return input.role <= Role::Chooses && !isUseOf(input, index);
    }

    // A shuffle may also say whether its source was in range, and that is always defined.
    QByteArrayList valuesReadAt(qsizetype index) const {
        return uses().resultsAt(index).mid(0, out_.at(index).is(Opcode::Shuffle) ? 1 : -1);
    }

    void findShadowedRegisters() {
        QMultiHash<QByteArray, qsizetype> flows;
        QByteArrayList open;
        for (const qsizetype index : out_.instructions()) {
            if (out_.originRegisters().contains(index))
                open << valuesReadAt(index);
            for (const Input& input : uses().inputsAt(index))
                if (flowsIntoResult(input, index))
                    flows.insert(input.name, index);
        }
        while (!open.isEmpty()) {
            const QByteArray name = open.takeLast();
            if (shadows_.contains(name))
                continue;
            shadows_[name] = out_.newRegister(64);
            out_.addAtEntry("mov.b64 " + shadows_[name] + ", 0;\n");
            for (const qsizetype index : flows.values(name))
                open << uses().resultsAt(index);
        }
    }

    QByteArray shadowOf(const QByteArray& operand) const { return shadows_.value(registersIn(operand).value(0), "0"); }

    // Code that leaves one of their origins in %wl_origin. Empty if none can have one.
    template <typename Predicate>
    QByteArray originAmongInputs(qsizetype index, Predicate counts) const {
        QByteArray code;
        for (const Input& input : uses().inputsAt(index))
            if (shadows_.contains(input.name) && counts(input))
                code += code.isEmpty() ? "mov.b64 %wl_origin, " + shadows_[input.name] + ";\n"
                                       : "max.u64 %wl_origin, %wl_origin, " + shadows_[input.name] + ";\n";
        return code;
    }

    QByteArray ifUndefined(const QByteArray& origin, const QByteArray& code) {
        const QByteArray defined = out_.newLabel();
        return "setp.eq.u64 %wl_holds, " + origin + ", 0;\n@%wl_holds bra " + defined + ";\n" + code + defined + ":\n";
    }

    QByteArray reportOf(const QByteArray& gathering, qsizetype index) {
        if (gathering.isEmpty())
            return {};
        const int site = out_.numberOf({out_.wants(agent::InitCheck) ? agent::InitCheck : agent::SyncCheck}, index);
        if (site == 0)
            return {};
        const QByteArray report = out_.run("report_use", {literal(site), "%wl_origin"}, "%wl_verdict", true);
        return gathering + ifUndefined("%wl_origin", report + out_.obeyVerdict());
    }

    void reportUses(qsizetype index) {
        const QByteArray guard = registersIn(out_.at(index).guard().toByteArray()).value(0);
        const QByteArray ofGuard = originAmongInputs(index, [&](const Input& input) { return input.name == guard; });
        const QByteArray ofOperands =
            originAmongInputs(index, [&](const Input& input) { return input.name != guard && isUseOf(input, index); });
        if (!ofGuard.isEmpty())
            out_.addBefore(index, reportOf(ofGuard, index));
        if (!ofOperands.isEmpty())
            out_.addBefore(index, out_.guarded(index, reportOf(ofOperands, index)));
    }

    void passOn(qsizetype index) {
        const QByteArray passed =
            originAmongInputs(index, [](const Input& input) { return input.role == Role::Crosses; });
        const int place = uses().argumentAt(index) + 1;
        if (!passed.isEmpty() && place > agent::mostPassedOrigins)
            out_.addBefore(index, reportOf(passed, index));
        else if (!passed.isEmpty())
            passThroughCall(index, place, passed);
        const auto isStored = [this](const Input& input) {
            return input.role == Role::StoresShared && shadows_.contains(input.name);
        };
        if ((routes() & ValueUses::ThroughShared) && std::ranges::any_of(uses().inputsAt(index), isStored))
            passIntoSharedMemory(index);
    }

    // Place 0 is the result's.
    void passThroughCall(qsizetype index, int place, const QByteArray& gathering) {
        const auto store = [&](const QByteArray& origin) {
            return out_.guarded(
                index, gathering + ifUndefined("%wl_origin",
                                               out_.run("pass_origin", {literal(place), origin}, "%wl_verdict", true)));
        };
        out_.addBefore(index, store("%wl_origin"));
        // In case the function has not read that argument.
        if (place > 0)
            out_.addAfter(index, store("0"));
    }

    void passIntoSharedMemory(qsizetype index) {
        Access element = accessesOf(out_.at(index)).first();
        const QByteArray size = literal(element.elementSize);
        const bool usesPoison = out_.plan().usesPoison;
        out_.needs().passesOrigins |= usesPoison;
        QByteArray code;
        for (const QByteArray& value : QByteArrayList(element.values)) {
            const QByteArray origin = shadowOf(value);
            if (origin != "0") {
                const QByteArray note =
                    usesPoison
                        ? out_.run("poison_again", {"%wl_word", size, origin}, "%wl_verdict", true)
                        : out_.run("note_undefined", {"%wl_shadow", "%wl_word", size, origin}, "%wl_verdict", true);
                code += ifUndefined(origin, out_.windowOffsetOf(element, Space::Shared, "%wl_word") + note);
            }
            element.offset += element.elementSize;
        }
        out_.addAfter(index, out_.guarded(index, code));
    }

    // It runs before the instruction, which may overwrite what it chooses by.
    QByteArray originOfChoice(qsizetype index) const {
        const Statement& instruction = out_.at(index);
        const QByteArrayList operands = operandsOf(instruction);
        const QByteArray first = shadowOf(operands.value(1));
        const QByteArray second = shadowOf(operands.value(2));
        if (instruction.is(Opcode::Selp))
            return "selp.b64 %wl_origin, " + first + ", " + second + ", " + operands.value(3) +
                   ";\nmax.u64 %wl_origin, %wl_origin, " + shadowOf(operands.value(3)) + ";\n";
        // One side decides alone if it is false for `and`, or true for `or`.
        const auto unlessDecidedBy = [&](const QByteArray& other, const QByteArray& origin, const QByteArray& into) {
            const QByteArray choices = instruction.is(Opcode::And) ? origin + ", 0" : "0, " + origin;
            return "mov.pred %wl_holds, " + other + ";\nselp.b64 " + into + ", " + choices + ", %wl_holds;\n";
        };
        return unlessDecidedBy(operands.value(2), first, "%wl_origin") +
               unlessDecidedBy(operands.value(1), second, "%wl_wide") + "max.u64 %wl_origin, %wl_origin, %wl_wide;\n";
    }

    // All lanes of the shuffle take part, and it runs before the shuffle, which may overwrite its own operands.
    QByteArray originFromOtherLane(qsizetype index) {
        const QByteArray given = shadowOf(operandsOf(out_.at(index)).value(1));
        if (given == "0")
            return {};
        return out_.guarded(index,
                            out_.run("shuffle_origin", shuffleOperandsOf(out_.at(index)) << given, "%wl_origin"));
    }

    // Code that leaves the origin of the results in %wl_origin. Empty if they can have none.
    QByteArray originFromInputs(qsizetype index) {
        if (out_.at(index).is(Opcode::Shuffle))
            return originFromOtherLane(index);
        if (std::ranges::count(uses().inputsAt(index), Role::Chooses, &Input::role) > 0)
            return originOfChoice(index);
        return originAmongInputs(index, [&](const Input& input) { return flowsIntoResult(input, index); });
    }

    void updateShadows(qsizetype index) {
        const QByteArrayList& results = uses().resultsAt(index);
        if (std::ranges::none_of(results, [this](const QByteArray& name) { return shadows_.contains(name); }))
            return;
        const QByteArray guard = out_.at(index).guard().toByteArray();
        const QByteArray ownOrigin = out_.originRegisters().value(index);
        const QByteArrayList values = valuesReadAt(index);
        QByteArray before = originFromInputs(index);
        const QByteArray inherited = before.isEmpty() ? "0" : "%wl_origin";
        QByteArray after;
        for (const QByteArray& name : results) {
            const QByteArray shadow = shadows_.value(name);
            if (shadow.isEmpty())
                continue;
            before += guard + " mov.b64 " + shadow + ", " + (values.contains(name) ? inherited : "0") + ";\n";
            if (!ownOrigin.isEmpty() && values.contains(name))
                after += "max.u64 " + shadow + ", " + shadow + ", " + ownOrigin + ";\n";
        }
        // The parts of a call have their code around the whole of it, and the arguments' must come first.
        if (uses().calleeAt(index).isEmpty())
            out_.addBefore(index, before);
        else
            after.prepend(before);
        out_.addAfter(index, after);
    }

    CheckWriter& out_;
    QHash<QByteArray, QByteArray> shadows_;
};

} // namespace

void followUndefinedValues(CheckWriter& writer) {
    UndefinedValues(writer).apply();
}

} // namespace warplight::ptx
