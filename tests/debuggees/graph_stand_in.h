#pragma once

// Between the two parts of the stand-in driver.

// Returns whether a capture has taken the launch.
bool captureLaunch(void* function, unsigned blocks, unsigned threads, void** parameters);
void enqueueKernel(void* function, void* work);
