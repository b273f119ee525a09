#pragma once

#include "engine/remote/node_protocol.h"

#include <tuple>

namespace warplight::wire {

// The last enumerator of each enumeration in the protocol. A reader refuses a greater one.
constexpr std::tuple lastEnumerators{protocol::node::Action::DropDebugger,
                                     AddressSpace::Constant,
                                     Binding::Broken,
                                     BreakpointKind::Data,
                                     CauseStep::Kind::Allocation,
                                     DebugLevel::Full,
                                     LaunchResult::Different,
                                     Differences::Cause::OptimisedBuild,
                                     Element::Double,
                                     FrameSide::Gpu,
                                     LaneState::Absent,
                                     ModuleSide::Host,
                                     Motion::CompareBuilds,
                                     ProcessAction::Kill,
                                     ProcessPhase::Ended,
                                     agent::Reason::Crash,
                                     Remedy::Reconnect,
                                     RunDifference::Kind::Graph,
                                     Scope::Everything,
                                     StopReason::Check,
                                     Streams::Own,
                                     TargetKind::CheckOnly,
                                     TraceEventKind::Other,
                                     WarpState::Faulted,
                                     Writer::Kind::Fill};

template <typename Enum>
constexpr Enum lastOf(Enum /*any*/) {
    return std::get<Enum>(lastEnumerators);
}

} // namespace warplight::wire
