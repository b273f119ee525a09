#pragma once

#include "engine/gdb/run_context.h"
#include "engine/history/mapped_file.h"
#include "engine/launch_file/description.h"
#include "engine/protocol/loader.h"

namespace warplight {

// The engine's end of engine/protocol/loader.h, for one run of a launch file.
class OpenedLaunch {
public:
    // Tells the user what is in the file. Throws a Fatal if it cannot be read.
    OpenedLaunch(RunContext& context, const Target& target);

    // The same run, with the loader in place of the file.
    const Target& target() const { return target_; }
    // With the places of the file's own sources.
    SourceSearch completed(SourceSearch search) const;
    // Puts what the loader has to say in place of its trap or its exit status.
    Event explained(Event event) const;

private:
    void open(RunContext& context);
    void writePlan(const LaunchDescription& description, const QString& imagePath);
    uint32_t addText(const QString& text);
    // Empty if the launch has begun.
    QString obstacle() const;
    void explainEnd(event::Ended& ended) const;

    QString path_;
    Target target_;
    QList<SourceMapping> sources_;
    LaunchContents contents_;
    MappedFile<agent::LoaderPlan> plan_;
};

} // namespace warplight
