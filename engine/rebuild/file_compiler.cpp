#include "engine/rebuild/file_compiler.h"

#include "engine/api/arguments.h"
#include "engine/copies/debug_images.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"
#include "engine/project/compile_commands.h"

#include <QDir>

namespace warplight {
namespace {

// The functions that the units call and do not have, apart from the driver's own.
QByteArrayList missingFunctionsOf(const ptx::Program& program) {
    QSet<QByteArray> declared;
    QSet<QByteArray> defined{"vprintf", "malloc", "free", "__assertfail"};
    for (const ptx::Module& unit : program.units) {
        for (const ptx::Function& function : unit.functions) {
            if (function.isDefined)
                defined << function.name;
            else if (function.linkage == ptx::Linkage::External)
                declared << function.name;
        }
    }
    return (declared - defined).values();
}

QByteArray addUnit(RunContext& context, const CompileCommand& command, const CompileJob& job, CompiledFile& compiled) {
    constexpr int fastestLevel = 1;
    const NvccCall call = NvccCall::of(command);
    const QString output = context.scratch.filePath("rebuilt.ptx");
    const QStringList arguments = call.argumentsForPtx(job.architecture, job.isDebug, output);
    compiled.directory = call.directory;
    compiled.log += joinArguments(QStringList{call.program} + arguments) + '\n';
    const QString program =
        call.program.contains('/') ? QDir(call.directory).absoluteFilePath(call.program) : findTool("nvcc");
    const ToolRun run = runProgramIn(context, program, arguments, call.directory);
    compiled.log += QString::fromUtf8(run.output + run.errors);
    if (!run.hasSucceeded)
        throw Failure(Tr::tr("%1 does not compile.").arg(QFileInfo(command.file).fileName()));
    QByteArray text = contentsOf(output);
    compiled.ptx << qCompress(text, fastestLevel);
    return text;
}

void addCalledUnits(RunContext& context, QList<CompileCommand> others, const CompileJob& job, CompiledFile& compiled) {
    ptx::Program program = programOf(compiled, job.architecture);
    for (QByteArrayList missing = missingFunctionsOf(program); !missing.isEmpty();
         missing = missingFunctionsOf(program)) {
        // Its object file names a function even if it only calls it, so this may compile a file too many.
        const auto mayHaveOne = [&missing](const CompileCommand& command) {
            const NvccCall call = attempt([&] { return NvccCall::of(command); }).valueOr({});
            const QByteArray object = contentsOf(call.object);
            const auto isNamed = [&object](const QByteArray& name) { return object.contains(name); };
            return call.isRelocatable && (object.isEmpty() || std::ranges::any_of(missing, isNamed));
        };
        const auto found = std::ranges::find_if(others, mayHaveOne);
        if (found == others.end())
            break;
        program.units << ptx::Module::parse(addUnit(context, *found, job, compiled));
        others.removeAt(found - others.begin());
    }
}

} // namespace

CompiledFile compileFile(RunContext& context, const RunningProgram& program, const RebuildSettings& settings,
                         const CompileJob& job) {
    CompiledFile compiled;
    const Result<Done> done = attempt([&] {
        const std::optional<FoundCommands> commands = findCommands(context, program, settings, job.file);
        compiled.lacksCommand = !commands;
        if (!commands)
            throw Failure(Tr::tr("No build was found that compiles %1 with nvcc.").arg(job.file));
        compiled.unit = commands->own.file;
        compiled.text = QString::fromUtf8(contentsOf(job.file));
        compiled.isLinked = NvccCall::of(commands->own).isRelocatable;
        addUnit(context, commands->own, job, compiled);
        if (compiled.isLinked)
            addCalledUnits(context, commands->others, job, compiled);
    });
    compiled.error = done.error();
    return compiled;
}

ptx::Program programOf(const CompiledFile& compiled, int architecture) {
    ptx::Program program = programOfText(qUncompress(compiled.ptx.value(0)), {}, architecture);
    for (const QByteArray& called : compiled.ptx.mid(1))
        program.units << programOfText(qUncompress(called), {}, architecture).units;
    program.isLinked = compiled.isLinked;
    if (program.isLinked) {
        const QByteArrayList missing = missingFunctionsOf(program);
        program.opaqueFunctions = {missing.begin(), missing.end()};
    }
    return program;
}

} // namespace warplight
