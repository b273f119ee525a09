#include "engine/gdb/navigator.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"

#include <algorithm>

namespace warplight {
namespace {

QString focusCommand(const Focus& focus) {
    // Unlike -thread-select, this also leaves the GPU when the host thread is the current one already.
    return focus.gpu ? warplight::focusCommand(*focus.gpu) : mi::console(QString("thread %1").arg(focus.hostThread));
}

} // namespace

QString focusCommand(const GpuThread& thread) {
    return QString(R"(-cuda-focus-switch "kernel %1 block %2 thread %3")")
        .arg(QString::number(thread.kernel), thread.block.toString(), thread.thread.toString());
}

QString listFramesCommand() {
    return QString("-stack-list-frames 0 %1").arg(maxFrames - 1);
}

Dim3 dim3From(const mi::Value& value) {
    return Dim3::parse(value.text).value_or(Dim3{});
}

void Navigator::arrive(int frame) {
    kernels_.clear();
    lastGpuThread_.reset();
    fault_.reset();
    if (debuggee_.canSeeGpu()) {
        const Reply table = debuggee_.gdb.tryRun("-cuda-info-kernels");
        for (const mi::Value& row : table["InfoCudaKernelsTable"]["body"]) {
            const Kernel kernel{row["kernel"].toInt(),         row["device"].toInt(),
                                row["grid"].text.toLongLong(), functionNameIn(row["invocation"].text),
                                dim3From(row["gridDim"]),      dim3From(row["blockDim"])};
            if (kernel.grid.volume() > 0 && kernel.block.volume() > 0)
                kernels_ << kernel;
        }
        std::ranges::sort(kernels_, {}, &Kernel::id);
    }
    for (const Kernel& kernel : std::as_const(kernels_))
        if (!graphChangesWhenFirstSeen_.contains({kernel.device, kernel.gridId}))
            graphChangesWhenFirstSeen_[{kernel.device, kernel.gridId}] = debuggee_.graphChanges();
    adopt(frame);
}

bool Navigator::mayShowOldArguments() const {
    const Kernel& kernel = selection_.kernel;
    return focus().gpu && graphChangesWhenFirstSeen_.value({kernel.device, kernel.gridId}) != debuggee_.graphChanges();
}

bool Navigator::isInTritonKernel() const {
    return focus().gpu && debuggee_.shownKernels->isOnlyForShowing(selection_.kernel.name);
}

void Navigator::follow() {
    adopt(debuggee_.gdb.tryRun("-stack-info-frame")["frame"]["level"].toInt());
}

void Navigator::adopt(int frame) {
    QStringList commands{listFramesCommand(), "-thread-list-ids"};
    if (!kernels_.isEmpty())
        commands << R"(-cuda-focus-query "device sm warp lane kernel block thread")";
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    Focus& focus = selection_.focus;
    focus.gpu.reset();
    selection_.kernel = {};
    if (const mi::Value& gpu = replies.back()["CudaFocus"]; gpu.has("kernel")) {
        const auto kernel = std::ranges::find(kernels_, gpu["kernel"].toInt(), &Kernel::id);
        if (kernel != kernels_.end()) {
            selection_.kernel = *kernel;
            hardwareFocus_ = QString(R"(-cuda-focus-switch "device %1 sm %2 warp %3 lane %4")")
                                 .arg(gpu["device"].text, gpu["sm"].text, gpu["warp"].text, gpu["lane"].text);
            lastGpuThread_ = focus.gpu = GpuThread{kernel->id, dim3From(gpu["blockIdx"]), dim3From(gpu["threadIdx"])};
        }
    }
    if (!focus.gpu || focus.hostThread == 0)
        focus.hostThread = replies[1]["current-thread-id"].toInt();
    frames_ = listFrames(focus, replies[0]);
    focus.frame = frame < 0 || frame >= frames_.size() ? usersFrame(frames_) : frame;
    selection_.frame = frames_.value(focus.frame);
    debuggee_.gdb.post(QString("-stack-select-frame %1").arg(focus.frame));
}

QList<Frame> Navigator::listFrames(const Focus& focus, const Reply& stack) const {
    QList<Frame> frames = framesFrom(stack["stack"]);
    if (!fault_ || !focus.gpu || frames.isEmpty())
        return frames;
    const Dim3 extent = selection_.kernel.block;
    const bool sameWarp =
        focus.gpu->kernel == fault_->thread.kernel && focus.gpu->block == fault_->thread.block &&
        focus.gpu->thread.flatIn(extent) / warpSize == fault_->thread.thread.flatIn(extent) / warpSize;
    if (sameWarp && frames[0].pc == fault_->pc && !fault_->place.file.isEmpty()) {
        // The debugger's own path follows the source mappings, which may have changed since the fault was marked.
        if (frames[0].place.file.section('/', -1) != fault_->place.file.section('/', -1))
            frames[0].place.file = fault_->place.file;
        frames[0].place.line = fault_->place.line;
        frames[0].usersCode = !isSystemFile(frames[0].place.file);
    }
    return frames;
}

void Navigator::markFault(const Place& place, quint64 pc) {
    if (focus().gpu)
        fault_ = Fault{*focus().gpu, place, pc};
    adopt(-1);
}

void Navigator::checkExists(const GpuThread& thread) const {
    const auto kernel = std::ranges::find(kernels_, thread.kernel, &Kernel::id);
    if (kernel == kernels_.end())
        throw Failure(Tr::tr("No kernel is running, so there is no GPU thread to focus on."));
    if (!thread.block.within(kernel->grid))
        throw Failure(Tr::tr("Block %1 is outside the grid of %2, which is %3 blocks.")
                          .arg(thread.block.toString(), kernel->name, kernel->grid.toExtentString()));
    if (!thread.thread.within(kernel->block))
        throw Failure(Tr::tr("Thread %1 is outside the blocks of %2, which are %3 threads.")
                          .arg(thread.thread.toString(), kernel->name, kernel->block.toExtentString()));
}

void Navigator::select(const Focus& wanted) {
    if (wanted.gpu)
        checkExists(*wanted.gpu);
    const Reply reply = debuggee_.gdb.tryRun(focusCommand(wanted));

    if (!reply.ok && wanted.gpu)
        throw Failure((debuggee_.isLive()
                           ? Tr::tr("Thread %1 of block %2 is not resident: it has ended, or not started.")
                           : Tr::tr("Thread %1 of block %2 is not in this dump: it was not resident."))
                          .arg(wanted.gpu->thread.toString(), wanted.gpu->block.toString()));
    if (!reply.ok)
        throw Failure(reply.error());
    adopt(wanted.frame);
}

void Navigator::restore() {
    debuggee_.gdb.post(focus().gpu ? hardwareFocus_ : focusCommand(focus()));
    restoreFrame();
}

void Navigator::restoreFrame() {
    debuggee_.gdb.post(QString("-stack-select-frame %1").arg(focus().frame));
}

Stacks Navigator::stacks() {
    Stacks stacks;
    const auto add = [&](const Focus& focus, const QString& name, const QList<Frame>& frames) {
        stacks.threads << ThreadStack{focus, name, frames, frames.size() >= maxFrames};
    };
    if (lastGpuThread_) {
        const Focus gpu{lastGpuThread_, focus().hostThread};
        const QString name = std::ranges::find(kernels_, lastGpuThread_->kernel, &Kernel::id)->name;
        add(gpu, name, focus().gpu ? frames_ : excursion([&] {
                return framesFrom(debuggee_.gdb.tryRunAll({focusCommand(gpu), listFramesCommand()})[1]["stack"]);
            }));
    }
    if (!debuggee_.hasHost)
        return stacks;
    const mi::Value threads = debuggee_.gdb.run("-thread-info")["threads"];
    QStringList commands;
    for (const mi::Value& thread : threads)
        commands << QString("-stack-list-frames --thread %1 0 %2").arg(thread["id"].toInt()).arg(maxFrames - 1);
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    restore();
    for (size_t i = 0; i < replies.size(); ++i) {
        const mi::Value& thread = threads.children[i];
        add({std::nullopt, thread["id"].toInt()}, thread["name"].text, framesFrom(replies[i]["stack"]));
        if (runsPython(stacks.threads.last().frames))
            stacks.threads.last().pythonFrames = pythonFramesOf(debuggee_, thread);
    }
    return stacks;
}

QList<Frame> Navigator::pythonFrames() {
    if (focus().gpu || !runsPython(frames_))
        return {};
    const Reply listed = debuggee_.gdb.tryRun(QString("-thread-info %1").arg(focus().hostThread));
    for (const mi::Value& thread : listed["threads"])
        return pythonFramesOf(debuggee_, thread);
    return {};
}

} // namespace warplight
