#pragma once

#include "widgets/common/workspace.h"

namespace warplight {

// Something that can be done with an expression on a source line.
struct ValueCommand {
    const char* name;
    QString text;
    void (*run)(Workspace& workspace, const RecordingPlan& value);
};

inline QList<ValueCommand> valueCommands() {
    return {
        {"addWatch", Tr::tr("Add &Watch"),
         [](Workspace& workspace, const RecordingPlan& value) { workspace.addWatch(value.expression); }},
        {"addWarpWatch", Tr::tr("Add to Wa&rp Watch"),
         [](Workspace& workspace, const RecordingPlan& value) { emit workspace.warpWatchWanted(value.expression); }},
        {"addLogged", Tr::tr("Log on This Line"),
         [](Workspace& workspace, const RecordingPlan& value) {
             workspace.addLogged(value.file, value.line, value.expression);
         }},
        {"asBuffer", Tr::tr("View as &Buffer"),
         [](Workspace& workspace, const RecordingPlan& value) {
             emit workspace.bufferWanted(value.expression.section('[', 0, 0));
         }},
        {"acrossGrid", Tr::tr("Show Across &Grid"),
         [](Workspace& workspace, const RecordingPlan& value) { emit workspace.gridWatchWanted(value); }},
        {"overTime", Tr::tr("Values over &Time"),
         [](Workspace& workspace, const RecordingPlan& value) {
             emit workspace.valuesOverTimeWanted(value.expression);
         }},
        {"origin", Tr::tr("Where Did This Come From?"),
         [](Workspace& workspace, const RecordingPlan& value) { emit workspace.originWanted(value.expression); }},
        {"whoWrote", Tr::tr("Who Wrote This?"),
         [](Workspace& workspace, const RecordingPlan& value) { emit workspace.writerWanted({value.expression}); }}};
}

} // namespace warplight
