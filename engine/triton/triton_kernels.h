#pragma once

#include "engine/copies/copy_feature.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/triton/description.h"

// Triton has no debug build, so Warplight makes one for a kernel that has a breakpoint.
//
//   1. While a breakpoint may be in such a kernel, the agent calls resources/python/warplight_triton.py at the first
//      launch from each module. If that is Triton's launch, it writes a description with the kernel's marked IR.
//   2. If a breakpoint is among its statements, a Python process of its own compiles that to PTX.
//   3. With debug information, this stands in for the kernel as a rebuilt file does. So all that works with -G works.
//   4. It may round in another way, and is therefore *only for showing*. The agent runs it only on saved memory. At
//      its end, the agent puts that memory back and has the program's own machine code compute the result.
namespace warplight::triton {

class TritonKernels : public CopyFeature, public CodeSubstitutes, public ShownKernels {
public:
    TritonKernels(Debuggee& debuggee, const BreakpointTable& breakpoints, AgentLink& agent, DebugImages& images)
        : context_(debuggee.context), breakpoints_(breakpoints), agent_(agent), images_(images) {}

    // For step 1.
    static bool mayBeInOne(const Breakpoint& breakpoint);

    QList<const DebugImage*> attach(const ImageQuestion& question) override;
    const DebugImage* substituteFor(quint64 image, quint64 kernel) const override;
    bool isOnlyForShowing(const QString& kernel) const override { return shownKernels().contains(kernel); }

    QStringList shownKernels() const;

    void select(KernelSelection& /*selection*/) override {}
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override;
    void hear(agent::Question question) override;
    void refuseKernel(const CopyRefusal& refusal) override;

private:
    struct Kernel {
        QString name;
        std::optional<Description> description;
        std::shared_ptr<const DebugImage> code;
        bool isWanted = false;
        bool isShown = false; // Its latest copy has been made of that code.
        bool hasFailed = false;
        bool hasWarned = false;
    };

    bool hasBreakpoint(const Kernel& kernel) const;
    std::shared_ptr<const DebugImage> compile(const Kernel& kernel, const QString& descriptionFile);
    void warnOnce(Kernel& kernel, const QString& reason);

    RunContext& context_;
    const BreakpointTable& breakpoints_;
    AgentLink& agent_;
    DebugImages& images_;
    QHash<quint64, Kernel> kernels_; // By image.
};

} // namespace warplight::triton
