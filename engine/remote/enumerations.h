#pragma once

#include "engine/api/messages.h"

// The last enumerator of each enumeration in the protocol. A reader takes a greater one to be from a later release.
namespace warplight::wire {

constexpr auto lastOf(AddressSpace) {
    return AddressSpace::Constant;
}
constexpr auto lastOf(Binding) {
    return Binding::Broken;
}
constexpr auto lastOf(BreakpointKind) {
    return BreakpointKind::Data;
}
constexpr auto lastOf(DebugLevel) {
    return DebugLevel::Full;
}
constexpr auto lastOf(Differences::Cause) {
    return Differences::Cause::OptimisedBuild;
}
constexpr auto lastOf(Element) {
    return Element::Double;
}
constexpr auto lastOf(LaneState) {
    return LaneState::Absent;
}
constexpr auto lastOf(ModuleSide) {
    return ModuleSide::Host;
}
constexpr auto lastOf(Motion) {
    return Motion::CompareBuilds;
}
constexpr auto lastOf(ProcessAction) {
    return ProcessAction::Kill;
}
constexpr auto lastOf(ProcessPhase) {
    return ProcessPhase::Ended;
}
constexpr auto lastOf(Remedy) {
    return Remedy::CopyMonitor;
}
constexpr auto lastOf(StopReason) {
    return StopReason::Check;
}
constexpr auto lastOf(Streams) {
    return Streams::Own;
}
constexpr auto lastOf(TargetKind) {
    return TargetKind::CheckOnly;
}
constexpr auto lastOf(TraceEventKind) {
    return TraceEventKind::Failure;
}
constexpr auto lastOf(WarpState) {
    return WarpState::Faulted;
}
constexpr auto lastOf(Writer::Kind) {
    return Writer::Kind::Fill;
}

} // namespace warplight::wire
