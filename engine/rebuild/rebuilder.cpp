#include "engine/rebuild/rebuilder.h"

#include "engine/api/source_paths.h"
#include "engine/gdb/frames.h"
#include "engine/ptx/images/compatibility.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QFileInfo>
#include <QRandomGenerator>

namespace warplight {
namespace {

std::optional<CompiledFile> compileOnUsersMachine(RunContext& context, const CompileJob& job) {
    context.awaitedCompile = QRandomGenerator::global()->generate64();
    context.compiled.reset();
    context.tell(event::CompileWanted{context.awaitedCompile, job});
    while (!context.compiled) {
        if (context.pauseWanted)
            throw Failure(Tr::tr("%1 was cancelled.").arg("nvcc"));
        context.wait();
    }
    return context.compiled->file;
}

// The sources may have moved since the build.
bool hasFileNamedAs(const DebugImage& image, const QString& path) {
    return image.survey.hasFile(path.section('/', -1));
}

bool mayChangeHostCode(const ptx::Survey& survey, const QString& file, const QString& oldText, const QString& newText) {
    const auto linesOf = [](const QString& text) {
        QStringList lines = text.split('\n');
        for (QString& line : lines)
            line = line.section("//", 0, 0).simplified();
        return lines;
    };
    const QStringList before = linesOf(oldText);
    const QStringList after = linesOf(newText);
    QHash<QString, QList<qsizetype>> placesAfter;
    for (qsizetype index = 0; index < after.size(); ++index)
        placesAfter[after[index]] << index;
    const auto isOutside = [&](qsizetype index) { return !ptx::isInGpuFunction(survey, file, int(index) + 1); };
    const QSet<QString> old(before.begin(), before.end());
    for (qsizetype index = 0; index < after.size(); ++index)
        if (!after[index].isEmpty() && !old.contains(after[index]) && isOutside(index))
            return true;
    // A line that has gone stood behind the one before it.
    for (qsizetype index = 1; index < before.size(); ++index) {
        const QList<qsizetype> neighbours = placesAfter.value(before[index - 1]);
        const bool isCertain = !before[index - 1].isEmpty() && neighbours.size() == 1;
        const bool isGone = !before[index].isEmpty() && !placesAfter.contains(before[index]);
        if (isGone && isCertain && isOutside(neighbours.first() + 1))
            return true;
    }
    return false;
}

} // namespace

void Rebuilder::begin() {
    if (settings_.files.isEmpty())
        return;
    if (!agent_.isPresent())
        throw Fatal(Tr::tr("Rebuilding a file needs cuda-gdb and the agent."), true);
    isWaiting_ = true;
    ++revision_;
    agent_.rebuildBox().asksAtLaunch = 1;
}

void Rebuilder::hear(agent::Question question) {
    if (question != agent::Question::FirstLaunch)
        return;
    isWaiting_ = false;
    for (const QString& file : std::as_const(settings_.files))
        rebuild(file, std::nullopt);
    settings_.files.clear();
}

CompiledFile Rebuilder::compileWhereTheSourceIs(const CompileJob& job, bool isEdit) {
    context_.progress(Tr::tr("Compiling %1").arg(QFileInfo(job.file).fileName()));
    const auto done = qScopeGuard([this] { context_.progress({}); });
    const auto compileHere = [&] { return compileFile(context_, {target_.program, pid_}, settings_, job); };
    const std::optional<CompiledFile> sent =
        target_.sync.mirrorsSources ? compileOnUsersMachine(context_, job) : std::nullopt;
    if (!sent)
        return compileHere();
    // A copy of the source on this machine would lack the edits.
    const bool hasEdits = isEdit || std::ranges::any_of(files_, &Rebuilt::isEdit);
    if (sent->error.isEmpty() || hasEdits || context_.pauseWanted)
        return *sent;
    const CompiledFile own = compileHere();
    return own.lacksCommand ? *sent : own;
}

Rebuilder::Rebuilt Rebuilder::compile(const QString& file, bool isDebug, RebuildOutcome& outcome) {
    if (!agent_.isPresent() || agent_.architecture() == 0)
        throw Failure(Tr::tr("This needs the agent, and a kernel that has been launched with a breakpoint set."));
    const CompiledFile compiled = compileWhereTheSourceIs({file, agent_.architecture(), isDebug}, outcome.isEdit);
    outcome.lacksCommand = compiled.lacksCommand;
    outcome.log = compiled.log;
    outcome.directory = compiled.directory;
    if (!compiled.error.isEmpty())
        throw Failure(compiled.error);
    const ptx::Program program = programOf(compiled, agent_.architecture());
    Rebuilt rebuilt{compiled.unit, compiled.text, std::make_shared<const DebugImage>(program)};
    for (const ptx::Function& function : program.units.constFirst().functions)
        if (function.isKernel && function.isDefined)
            rebuilt.kernels << agent::digestOf(function.name.toStdString());
    if (rebuilt.kernels.isEmpty())
        throw Failure(
            Tr::tr("%1 has no kernel. Choose the file with the kernel that calls this code.").arg(compiled.unit));
    everCompiled_ << rebuilt.code;
    return rebuilt;
}

// Also finds the images that it is for, so that the held launch knows of it at once.
void Rebuilder::checkEdit(Rebuilt& edited, const QString& file) const {
    for (const Rebuilt& earlier : files_) {
        if (earlier.unit != edited.unit)
            continue;
        ptx::requireSameInterface(earlier.code->survey, edited.code->survey);
        edited.images += earlier.images;
    }
    for (const quint64 serial : images_.serials()) {
        const DebugImage* running = images_.find(serial);
        if (running->isOptimised() || !hasFileNamedAs(*running, edited.unit) || !hasFileNamedAs(*running, file))
            continue;
        ptx::requireSameInterface(running->survey, edited.code->survey);
        edited.images << serial;
    }
}

void Rebuilder::rebuild(const QString& file, const std::optional<QString>& oldText) {
    if (!oldText && agent_.isPresent() && agent_.architecture() == 0) {
        settings_.files << file;
        return begin();
    }
    RebuildOutcome outcome{file, oldText.has_value()};
    outcome.error =
        attempt([&] {
            Rebuilt rebuilt = compile(file, true, outcome);
            rebuilt.isEdit = outcome.isEdit;
            rebuilt.replacesAll = rebuilt.isEdit || settings_.replacesAll;
            if (const Result<Done> checked = attempt([&] { checkEdit(rebuilt, file); }); !checked)
                throw Failure(Tr::tr("%1 That needs a new build of the program, and a restart.").arg(checked.error()));
            outcome.mayChangeHostCode =
                oldText && mayChangeHostCode(rebuilt.code->survey, file, *oldText, rebuilt.text);
            files_.prepend(rebuilt);
            publish();
        }).error();
    context_.tell(event::Rebuilt{outcome});
}

void Rebuilder::revertEdits() {
    files_.removeIf([](const Rebuilt& each) { return each.isEdit; });
    publish();
}

void Rebuilder::publish() {
    ++revision_;
    refused_.clear();
    if (!agent_.isPresent())
        return;
    auto& kernels = agent_.rebuildBox().kernels;
    kernels.clear();
    for (const Rebuilt& file : std::as_const(files_))
        for (const quint64 digest : file.kernels)
            kernels.add(digest);
    std::ranges::sort(kernels);
}

bool Rebuilder::covers(const QString& source) const {
    const auto isIt = [&source](const QString& file) { return isSameSource(file, source); };
    return std::ranges::any_of(settings_.files, isIt) ||
           std::ranges::any_of(files_, [&](const Rebuilt& each) { return each.code->survey.hasFile(source); });
}

bool Rebuilder::hasLaunched(const QString& kernel) const {
    return std::ranges::any_of(launched_, [&kernel](const QString& each) { return isSameFunction(each, kernel); });
}

RebuildState Rebuilder::state() const {
    RebuildState state{.kernels = launched_};
    for (const Rebuilt& file : files_) {
        const ptx::Module& unit = file.code->survey.program().units.first();
        for (const int number : unit.files.keys())
            if (!isSystemFile(unit.pathOf(number)))
                state.files << unit.pathOf(number);
        if (file.isEdit)
            state.editedFiles << file.unit;
    }
    state.files.removeDuplicates();
    state.editedFiles.removeDuplicates();
    return state;
}

QList<const DebugImage*> Rebuilder::attach(const ImageQuestion& question) {
    const DebugImage* original = images_.find(question.serial);
    QList<const DebugImage*> attached;
    for (Rebuilt& file : files_) {
        const auto isInOriginal = [original](quint64 digest) {
            return original && original->kernelsByDigest.contains(digest);
        };
        // Files that were compiled apart end up in one image.
        const bool isLinkedIn =
            file.code->survey.program().isLinked && std::ranges::any_of(files_, [&](const Rebuilt& other) {
                return other.code->survey.program().isLinked && other.kernels.contains(question.kernel);
            });
        const bool hasItsLines = !original || original->isOptimised() || hasFileNamedAs(*original, file.unit);
        if (hasItsLines &&
            (file.kernels.contains(question.kernel) || isLinkedIn || std::ranges::any_of(file.kernels, isInOriginal)))
            file.images << question.serial;
        if (file.images.contains(question.serial))
            attached << file.code.get();
    }
    if (build_ == Build::RebuiltOptimised)
        attached << optimised_;
    return attached;
}

const DebugImage* Rebuilder::substituteFor(quint64 image, quint64 kernel) const {
    if (build_ != Build::Usual)
        return build_ == Build::RebuiltOptimised ? optimised_ : nullptr;
    for (const Rebuilt& file : files_)
        if (file.images.contains(image) && file.kernels.contains(kernel))
            return file.code.get();
    return nullptr;
}

void Rebuilder::select(KernelSelection& selection) {
    for (const DebugImage* code : std::as_const(selection.codes)) {
        const auto replacesAll = [code](const Rebuilt& each) { return each.code.get() == code && each.replacesAll; };
        if (code == optimised_ || std::ranges::any_of(files_, replacesAll))
            for (const QByteArray& kernel : code->kernelsByDigest)
                selection.add(*code, kernel);
    }
}

void Rebuilder::amend(CopyDraft& draft) {
    if (!isRebuilt(draft))
        return;
    requireFit(draft.code, draft.kernel, draft.launch, draft.variables);
    draft.need = CopyDraft::Need::Required;
}

void Rebuilder::finish(CopyDraft& draft) {
    // The checks set a limit of their own.
    if (isRebuilt(draft) && !draft.checks)
        ptx::limitRegisters(draft.copy, draft.launch.mostThreads);
}

void Rebuilder::requireFit(const DebugImage& code, const QByteArray& kernel, const KernelQuestion& question,
                           const QList<ImageVariable>& variables) const {
    const ptx::Function& function = code.survey.functionOf(code.survey.calls().kernelNamed(kernel));
    const QString name = shortName(demangled(QString::fromUtf8(kernel)));
    for (const Rebuilt& file : files_)
        if (file.code.get() == &code && file.images.size() > 1 && function.linkage != ptx::Linkage::Weak)
            throw Failure(
                Tr::tr("Several modules have a kernel named %1, and it is not known which is this file's.").arg(name));
    if (!question.parameterSizes.isEmpty() && question.parameterSizes != ptx::parameterSizesOf(function))
        throw Failure(
            Tr::tr("The parameters of %1 in the source are not those in the program. Build it again.").arg(name));
    for (qsizetype index = 0; index < std::min(variables.size(), question.sizes.size()); ++index)
        for (const ptx::Variable& variable : code.survey.program().units.first().variables)
            if (variable.name == variables[index].name && question.addresses.value(index) != 0 &&
                !ptx::isNeverWritten(variable) && ptx::sizeOf(variable) != 0 &&
                ptx::sizeOf(variable) != question.sizes[index])
                throw Failure(
                    Tr::tr("The variable %1 has another size in the source than in the program. Build it again.")
                        .arg(demangled(QString::fromUtf8(variable.name))));
}

void Rebuilder::expect(const CopyDraft& draft) {
    if (isRebuilt(draft))
        launched_ << demangled(QString::fromUtf8(draft.kernel));
    launched_.removeDuplicates();
}

void Rebuilder::refuseKernel(const CopyRefusal& refusal) {
    const quint64 kernel = refusal.digest;
    for (const Rebuilt& file : std::as_const(files_)) {
        if (!file.kernels.contains(kernel) || refused_.contains(kernel) || build_ != Build::Usual)
            continue;
        refused_ << kernel;
        const QString name = demangled(QString::fromUtf8(file.code->kernelsByDigest.value(kernel)));
        launched_.removeAll(name);
        context_.tell(event::Warning{Tr::tr("%1 runs as the program has it, and not as it was rebuilt. %2")
                                         .arg(shortName(name), refusal.reason)});
    }
}

void Rebuilder::allowShowing(bool allows) {
    if (allows != images_.allowsShowing)
        ++revision_;
    images_.allowsShowing = allows;
}

void Rebuilder::useUsual() {
    build_ = Build::Usual;
    allowShowing(true);
}

void Rebuilder::useOptimised(quint64 image, const QByteArray& kernel) {
    const DebugImage* original = images_.find(image);
    const DebugImage* running = images_.codeOf(image, agent::digestOf(kernel.toStdString()));
    const bool isEdited = std::ranges::any_of(
        files_, [running](const Rebuilt& each) { return each.code.get() == running && each.isEdit; });
    if (!running)
        throw Failure(Tr::tr("The kernel's code is not known."));
    if (running->isOptimised())
        throw Failure(Tr::tr("This launch runs the optimised code. Rebuild its file for debugging first."));
    if ((!original || original->isOptimised()) && !isEdited) {
        build_ = Build::ProgramsOptimised;
        allowShowing(!running->isOnlyForShowing);
        return;
    }
    const ptx::Module& unit = running->survey.program().units[running->survey.calls().kernelNamed(kernel).unit];
    RebuildOutcome outcome{QString::fromUtf8(unit.dwarf.value(0).data(ptx::Attribute::Name).bytes)};
    for (const int number : unit.files.keys())
        if (isSameSource(unit.pathOf(number), outcome.file))
            outcome.file = unit.pathOf(number);
    const Result<Rebuilt> rebuilt = attempt([&] { return compile(outcome.file, false, outcome); });
    outcome.error = rebuilt.error();
    if (!rebuilt)
        context_.tell(event::Rebuilt{outcome});
    optimised_ = rebuilt.orThrow().code.get();
    build_ = Build::RebuiltOptimised;
}

} // namespace warplight
