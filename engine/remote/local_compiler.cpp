#include "engine/remote/local_compiler.h"

#include "engine/api/source_paths.h"
#include "engine/rebuild/file_compiler.h"
#include "engine/remote/channel.h"
#include "engine/remote/wire.h"

#include <QFileInfo>
#include <QTimer>

namespace warplight {
namespace {

CompiledFile fittedToOneMessage(const CompiledFile& compiled) {
    constexpr qsizetype roomForHeaders = 1024;
    QByteArray bytes;
    wire::write(bytes, compiled);
    if (bytes.size() + roomForHeaders <= Channel::maxMessageSize)
        return compiled;
    return {Tr::tr("The compiled file takes more than %1 MiB, and cannot be sent to the other machine.")
                .arg(Channel::maxMessageSize >> 20)};
}

} // namespace

LocalCompiler::~LocalCompiler() {
    cancel();
    pool_.waitForDone();
}

void LocalCompiler::note(const Command& command) {
    if (const auto* start = std::get_if<command::Start>(&command)) {
        cancel();
        program_ = start->target.program;
        settings_ = start->target.rebuild;
        isComparing_ = false;
    } else if (const auto* resume = std::get_if<command::Resume>(&command)) {
        if (resume->motion == Motion::Rebuild)
            settings_.files << resume->file;
        if (!resume->commands.isEmpty())
            settings_.given = resume->commands;
        isComparing_ = resume->motion == Motion::CompareBuilds;
    } else if (std::holds_alternative<command::Pause>(command) || std::holds_alternative<command::End>(command)) {
        cancel();
    }
}

void LocalCompiler::compile(const event::CompileWanted& wanted) {
    const QString& file = wanted.job.file;
    const bool isNamed = settings_.files.contains(file);
    const bool isAllowed = isNamed || (isComparing_ && isCppSource(file));
    if (!isAllowed || !QFileInfo(file).isFile())
        return emit compiled(command::Compiled{wanted.id});
    pool_.start([this, wanted, isNamed, program = program_, settings = settings_, before = cancellations_.load()] {
        constexpr std::chrono::milliseconds pollInterval(50);
        RunContext context;
        QTimer poll;
        poll.callOnTimeout([&] { context.pauseWanted = cancellations_ != before; });
        poll.start(pollInterval);
        CompiledFile result = compileFile(context, {program}, settings, wanted.job);
        if (!isNamed)
            result.text.clear();
        emit compiled(command::Compiled{wanted.id, fittedToOneMessage(result)});
    });
}

} // namespace warplight
