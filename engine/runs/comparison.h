#pragma once

#include "engine/api/runs.h"
#include "engine/runs/run_file.h"

namespace warplight {

RunComparison compareRuns(const RecordedRun& first, const RecordedRun& second, const Tolerances& tolerances);

// These throw a Failure if a file cannot be read.
RunComparison compareRuns(const CompareRunsRequest& request);
RunDifference compareResults(const CompareResultsRequest& request);

} // namespace warplight
