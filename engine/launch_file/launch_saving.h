#pragma once

#include "engine/copies/copy_feature.h"
#include "engine/launch_file/format.h"

namespace warplight {

// The engine's end of engine/protocol/saving.h. It tells the user what has come of it with event::LaunchSaved.
class LaunchSaving : public CopyFeature {
public:
    LaunchSaving(RunContext& context, const Target& target, AgentLink& agent, DebugImages& images)
        : context_(context), target_(target), agent_(agent), images_(images) {}

    // Before the program starts.
    void begin(const SaveGoal& goal);
    // For a launch that the agent holds. What a changed launch has left is no result to compare with.
    void expectHeld(const QString& file, bool isChanged);

    void select(KernelSelection& /*selection*/) override {}
    void amend(CopyDraft& /*draft*/) override {}
    void hear(agent::Question question) override;

private:
    bool isMeant(const QString& symbol) const;
    void beginFile();
    void addSources(QStringList paths);
    void addBytes();
    void endFile();
    void describeArguments();
    void describeRegions();

    RunContext& context_;
    const Target& target_;
    AgentLink& agent_;
    DebugImages& images_;
    SaveGoal goal_;
    bool keepsResult_ = true;

    // Of the launch that is being saved.
    std::optional<LaunchFileWriter> file_;
    LaunchDescription description_;
    QList<ImageVariable> variables_;
    QStringList parameterNames_;
};

} // namespace warplight
