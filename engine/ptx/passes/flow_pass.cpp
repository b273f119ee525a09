// Each row is one call, which all threads but the traced ones pass over.
#include "engine/api/text.h"
#include "engine/protocol/flow.h"
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/passes/flow.h"
#include "engine/ptx/passes/probe_code.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

using Kind = FlowSite::Kind;

// Past this, ptxas would take minutes.
constexpr qsizetype mostFlowSites = 100000;
constexpr int predicateBits = 1;

constexpr const char* flowRegisters = R"(
.reg .pred %wl_follows, %wl_notes;
.reg .b32 %wl_answer, %wl_low;
.reg .b64 %wl_bits;
)";

std::optional<Element> floatElementOf(const DataType& type) {
    static const QHash<QByteArray, Element> elements{
        {"f16", Element::Half}, {"bf16", Element::BFloat16}, {"f32", Element::Float}, {"f64", Element::Double}};
    return elements.contains(type.name) ? std::optional(elements[type.name]) : std::nullopt;
}

// PTX seldom tells a signed integer from an unsigned one, and most are signed.
Element elementWith(int bits, const DataType& type) {
    const std::optional<Element> number = floatElementOf(type);
    if (number && type.bits == bits)
        return *number;
    static const QHash<int, Element> integers{{16, Element::I16}, {32, Element::I32}, {64, Element::I64}};
    return integers.value(bits, Element::U8);
}

QByteArrayList elementsIn(const QByteArray& operand) {
    return QByteArray(operand).replace('{', "").replace('}', "").simplified().replace(' ', "").split(',');
}

QByteArray slotName(qsizetype parameter, qint64 offset) {
    return QByteArray::number(parameter) + '+' + QByteArray::number(offset);
}

// The bits of each register that is declared so far.
class RegisterWidths {
public:
    void declare(const QByteArray& directive) {
        static const QRegularExpression form(R"(^\.reg\s*\.([a-z]+)(\d*)(x2)?\s+(.*)$)");
        const QRegularExpressionMatch match = form.match(QString::fromLatin1(directive.simplified()));
        const int bits =
            match.captured(1) == "pred" ? predicateBits : match.captured(2).toInt() * (match.hasCaptured(3) ? 2 : 1);
        for (const QString& name : match.captured(4).split(',', Qt::SkipEmptyParts)) {
            QHash<QByteArray, int>& names = name.contains('<') ? numbered_ : single_;
            names[name.section('<', 0, 0).trimmed().toLatin1()] = bits;
        }
    }

    // 0 for anything else.
    int of(QByteArray name) const {
        if (single_.contains(name))
            return single_[name];
        while (!name.isEmpty() && std::isdigit(uchar(name.back())))
            name.chop(1);
        return numbered_.value(name);
    }

private:
    QHash<QByteArray, int> single_;
    QHash<QByteArray, int> numbered_;
};

class FunctionTracer {
public:
    FunctionTracer(KernelCopy& copy, FunctionId id, const IsUsersFile& isUsers, QList<FlowSite>& sites)
        : copy_(copy), id_(id), function_(copy.survey.functionOf(id)), isUsers_(isUsers), sites_(sites) {}

    void apply() {
        const Position start = startOf(function_);
        QByteArray prologue = flowRegisters + routineCall("is_traced", {}, "%wl_answer");
        prologue += "setp.ne.u32 %wl_follows, %wl_answer, 0;\n";
        copy_.insert({id_, start}, prologue + row({Kind::Entry, {id_, start}}, {}, "%wl_follows"));
        for (index_ = 0; index_ < function_.body.size(); ++index_)
            take(function_.body[index_]);
    }

private:
    void take(const Statement& statement) {
        if (statement.kind == Statement::Kind::Directive)
            widths_.declare(statement.text);
        if (statement.kind == Statement::Kind::Location)
            takeLocation(statement.source);
        if (statement.kind != Statement::Kind::Instruction || statement.is(Opcode::St, Space::Parameter))
            return;
        if (statement.is(Opcode::Call) || statement.is(Opcode::Ret) || statement.is(Opcode::Trap))
            takeCall(statement);
        else if (statement.is(Opcode::Bra))
            takeBranch(statement);
        else if (statement.is(Opcode::Ld, Space::Parameter))
            takeParameter(statement);
        else
            takeComputation(statement);
    }

    void takeLocation(const SourcePoint& source) {
        const QString file = copy_.survey.pathOf(id_.unit, source.file);
        if (source.line != 0 && isUsers_(file))
            place_ = {{}, file, source.line};
    }

    FlowSite siteOf(Kind kind, const Statement& statement) const {
        return {kind, {id_, statement.position}, place_, statement.mnemonic().opcode};
    }

    // A value that is no register of a usual size is noted as 0.
    QByteArray row(const FlowSite& site, const QByteArray& value, const QByteArray& predicate = "%wl_notes") {
        const int bits = widths_.of(value);
        QByteArray code = "mov.u64 %wl_bits, 0;\n";
        if (bits == predicateBits)
            code = "selp.u64 %wl_bits, 1, 0, " + value + ";\n";
        else if (bits == 16)
            code = "mov.b32 %wl_low, {" + value + ", " + value + "};\ncvt.u64.u32 %wl_bits, %wl_low;\n";
        else if (bits == 32)
            code = "mov.b32 %wl_low, " + value + ";\ncvt.u64.u32 %wl_bits, %wl_low;\n";
        else if (bits == 64)
            code = "mov.b64 %wl_bits, " + value + ";\n";
        return code + '@' + predicate + ' ' + routineCall("note_value", {numberOf(site), "%wl_bits"}, "%wl_answer");
    }

    QByteArray numberOf(const FlowSite& site) {
        if (sites_.size() == mostFlowSites)
            throw Failure(Tr::tr("The kernel has more than %L1 instructions.").arg(mostFlowSites));
        sites_ << site;
        return QByteArray::number(sites_.size() - 1);
    }

    // The instruction may change its own guard.
    static QByteArray noteWhetherItRuns(const Statement& statement) {
        const QByteArray guard = statement.guard().toByteArray();
        return guard.isEmpty() ? "mov.pred %wl_notes, %wl_follows;\n"
                               : "and.pred %wl_notes, %wl_follows, " + guard.sliced(1) + ";\n";
    }

    void takeBranch(const Statement& statement) {
        FlowSite site = siteOf(Kind::Branch, statement);
        site.inputs = registersIn(statement.guard().toByteArray());
        if (!site.inputs.isEmpty())
            copy_.insert(site.site, row(site, site.inputs[0], "%wl_follows"));
    }

    // The slot of each element that a load or store of a parameter names. They are empty if it is none of these.
    static QByteArrayList slotsOf(const Statement& access, const QByteArrayList& parameters) {
        Access address;
        readAddress(operandsOf(access).value(access.is(Opcode::Ld) ? 1 : 0), address);
        const qsizetype parameter = parameters.indexOf(address.base);
        const int size = access.mnemonic().type().bits / CHAR_BIT;
        QByteArrayList names(access.mnemonic().vectorWidth);
        for (qsizetype index = 0; parameter >= 0 && index < names.size(); ++index)
            names[index] = slotName(parameter, address.offset + index * size);
        return names;
    }

    QByteArray rowsOfParameters(Kind kind, const Statement& load, const QByteArrayList& parameters) {
        const QByteArrayList results = elementsIn(operandsOf(load).first());
        const QByteArrayList names = slotsOf(load, parameters);
        QByteArray code;
        for (qsizetype index = 0; index < results.size(); ++index) {
            FlowSite site = siteOf(kind, load);
            site.result = results[index];
            site.slotNames = {names.value(index)};
            if (const QByteArray place = operandsOf(load).value(1);
                results.size() == 1 && place.endsWith(']') && !place.contains('+'))
                site.parameter = place.mid(1).chopped(1).trimmed();
            site.element = elementWith(widths_.of(site.result), load.mnemonic().type());
            code += row(site, site.result, "%wl_follows");
        }
        return code;
    }

    void takeParameter(const Statement& load) {
        copy_.insertAfter({id_, load.position}, rowsOfParameters(Kind::Parameter, load, function_.parameters()));
    }

    // Also a return or a trap. The loads of a call's results are taken along.
    void takeCall(const Statement& statement) {
        const QList<Statement>& body = function_.body;
        const bool isReturn = statement.is(Opcode::Ret);
        const QByteArrayList operands = operandsOf(statement);
        const auto listAt = [&](bool isLast) {
            const auto isList = [](const QByteArray& operand) { return operand.startsWith('('); };
            const auto found = std::find_if(operands.begin() + (isLast ? 1 : 0), operands.end(), isList);
            return found == operands.end() || (!isLast && found != operands.begin()) ? QByteArrayList()
                                                                                     : registersIn(*found);
        };
        const QByteArrayList passed = isReturn ? QByteArrayList{"func_retval0"} : listAt(true);
        FlowSite site = siteOf(isReturn ? Kind::Return : Kind::Call, statement);
        const qsizetype first = startOfCall(body, index_);
        for (const Statement& store : body.sliced(first, index_ - first)) {
            if (!store.is(Opcode::St))
                continue;
            site.slotNames << slotsOf(store, passed);
            site.inputs << elementsIn(operandsOf(store).value(1));
            site.inputs.resize(site.slotNames.size());
        }
        site.result = registersIn(statement.guard().toByteArray()).value(0);
        copy_.insert({id_, body[first].position}, noteWhetherItRuns(statement) + row(site, {}));
        QByteArray results;
        while (statement.is(Opcode::Call) && index_ + 1 < body.size() &&
               body[index_ + 1].is(Opcode::Ld, Space::Parameter)) {
            ++index_;
            results += rowsOfParameters(Kind::Returned, body[index_], listAt(false));
        }
        if (!results.isEmpty())
            copy_.insertAfter({id_, body[index_].position}, results);
    }

    Kind kindOf(const Statement& statement, const QByteArrayList& inputs) const {
        if (statement.is(Opcode::Shuffle))
            return Kind::Shuffle;
        if (statement.is(Opcode::Ld) || statement.is(Opcode::Atom))
            return Kind::Load;
        const bool isMove = (statement.is(Opcode::Mov) || statement.is(Opcode::Cvta)) && inputs.size() == 1 &&
                            resultsOf(statement).size() == 1;
        if (isMove && widths_.of(inputs[0]) != 0)
            return Kind::Move;
        if (isMove && inputs[0].startsWith('%'))
            return Kind::Index;
        return statement.mnemonic().has(IsPure | UsesCarry) ? Kind::Compute : Kind::Opaque;
    }

    QByteArray rowsOfResults(const Statement& statement) {
        const Mnemonic& mnemonic = statement.mnemonic();
        FlowSite site = siteOf(Kind::Compute, statement);
        for (const QByteArray& operand : operandsOf(statement).mid(1))
            site.inputs << elementsIn(QByteArray(operand).replace('!', ""));
        site.kind = kindOf(statement, site.inputs);
        site.floatInput = floatElementOf(mnemonic.type());
        const bool isArithmetic = QList{Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Mad}.contains(site.opcode);
        site.mayWrap = isArithmetic && mnemonic.type().name == "s32" && !mnemonic.has(UsesCarry) &&
                       !mnemonic.hasModifier("wide") && !mnemonic.hasModifier("hi") && !mnemonic.hasModifier("sat");
        if (site.kind == Kind::Load || site.kind == Kind::Opaque)
            site.inputs.clear();
        QByteArray code;
        for (const QByteArray& result : resultsOf(statement)) {
            site.result = result;
            const int bits = site.kind == Kind::Load ? mnemonic.type().bits : widths_.of(result);
            site.element = elementWith(bits, mnemonic.types.value(0));
            // The results of wgmma come later, and must not be touched before.
            code += row(site, statement.is(Opcode::Wgmma) ? QByteArray() : result);
            site.offset += mnemonic.type().bits / CHAR_BIT;
        }
        return code;
    }

    static std::optional<Value> addressOf(Emitter& out, const Access& access) {
        if (access.space != Space::Local && !access.base.startsWith("%SP"))
            return genericAddressOf(out, access);
        Value address = out.instruction("mov", Scalar::U64, {access.base});
        if (access.space == Space::Local)
            address = out.instruction("cvta.local", Scalar::U64, {address.name});
        return out.instruction("add", Scalar::U64, {address.name, QByteArray::number(access.offset)});
    }

    QByteArray rowOfAddress(const Statement& statement, const Access& access) {
        FlowSite site = siteOf(Kind::Address, statement);
        site.inputs = {access.base};
        site.element = Element::U64;
        Emitter out("");
        const std::optional<Value> address = addressOf(out, access);
        const QByteArrayList arguments{numberOf(site),
                                       address ? address->name : QByteArray::number(agent::constantFlag)};
        out.add("@%wl_notes " + routineCall(address ? "note_address" : "note_value", arguments, "%wl_answer"));
        return out.scope();
    }

    // An atomic instruction may overwrite its operand, so these rows come before it.
    QByteArray rowsOfStore(const Statement& statement, const Access& access) {
        FlowSite site = siteOf(Kind::Store, statement);
        site.isUpdate = access.touch == agent::Touch::Update;
        site.element = elementWith(access.elementSize * CHAR_BIT, statement.mnemonic().type());
        QByteArray code;
        for (const QByteArray& value : site.isUpdate ? elementsIn(operandsOf(statement).last()) : access.values) {
            site.inputs = {value};
            code += row(site, value);
            site.offset += access.elementSize;
        }
        return code;
    }

    static QByteArray watchCode(const Statement& statement, const Access& access) {
        Emitter out("");
        const std::optional<Value> address = genericAddressOf(out, access);
        if (!address || resultsOf(statement).contains(access.base))
            return {};
        out.add(statement.guard().toByteArray() + ' ' +
                routineCall("note_write", {address->name, QByteArray::number(access.size)}, "%wl_answer"));
        return out.scope();
    }

    void takeComputation(const Statement& statement) {
        const bool isPlainAccess =
            QList{Opcode::Ld, Opcode::St, Opcode::Atom, Opcode::Red}.contains(statement.mnemonic().opcode);
        const Access access = accessesOf(statement).value(0);
        QByteArray before;
        QByteArray after;
        if (access.size > 0 && access.kind == Access::Kind::Scalar)
            before += rowOfAddress(statement, access);
        if (isPlainAccess && access.size > 0 && access.touch != agent::Touch::Read) {
            before += rowsOfStore(statement, access);
            after += watchCode(statement, access);
        }
        after += rowsOfResults(statement);
        if (before.isEmpty() && after.isEmpty())
            return;
        copy_.insert({id_, statement.position}, noteWhetherItRuns(statement) + before);
        copy_.insertAfter({id_, statement.position}, after);
    }

    KernelCopy& copy_;
    FunctionId id_;
    const Function& function_;
    const IsUsersFile& isUsers_;
    QList<FlowSite>& sites_;
    RegisterWidths widths_;
    Place place_;
    qsizetype index_ = 0;
};

} // namespace

QList<FlowSite> addFlowTrace(KernelCopy& copy, const IsUsersFile& isUsers) {
    requireRoutines();
    QList<FlowSite> sites;
    for (const FunctionId id : copy.functionsInOrder())
        if (!copy.survey.functionOf(id).body.isEmpty())
            FunctionTracer(copy, id, isUsers, sites).apply();
    return sites;
}

} // namespace warplight::ptx
