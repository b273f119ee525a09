#include "engine/agent/process/job.h"

#include "engine/agent/process/family.h"
#include "engine/agent/process/next_function.h"
#include "engine/protocol/job.h"
#include "engine/protocol/mailbox.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sched.h>
#include <sys/wait.h>
#include <vector>

namespace warplight::agent {
namespace {

enum class Launcher { None, Slurm, OpenMpi, Other };

Launcher ownLauncher = Launcher::None;

// Bash has functions of these names, which must not be called before its main().
void setVariable(const char* name, const std::string& value) {
    nextFunction<&::setenv>("setenv")(name, value.c_str(), 1);
}

void unsetVariable(const char* name) {
    nextFunction<&::unsetenv>("unsetenv")(name);
}

// By the file that runs, since each MPI's launcher is also linked to as mpirun and mpiexec.
Launcher launcherOfThisProcess() {
    const std::string name = std::filesystem::path(ownProgram()).filename();
    if (name == "srun")
        return Launcher::Slurm;
    if (name == "orterun" || name == "prte")
        return Launcher::OpenMpi;
    return name == "mpiexec.hydra" || name == "mpiexec" ? Launcher::Other : Launcher::None;
}

// Open MPI hands on only the variables that it is asked for, in one of two ways that exclude each other.
void askOpenMpiForVariables(char** arguments) {
    constexpr const char* listVariable = "OMPI_MCA_mca_base_env_list";
    constexpr std::array names{"LD_PRELOAD", jobVariable, nodeVariable};
    if (const char* listed = getenv(listVariable)) {
        std::string list = listed;
        for (const char* name : names)
            list += std::string(";") + name;
        return setVariable(listVariable, list);
    }
    std::vector<const char*> words{arguments[0]};
    for (const char* name : names)
        words.insert(words.end(), {"-x", name});
    for (char** word = arguments + 1; *word; ++word) {
        const std::string_view text = *word;
        if (text == nodeVariable || text == "mca_base_env_list")
            return;
        words.push_back(*word);
    }
    words.push_back(nullptr);
    execv(ownProgram().c_str(), const_cast<char**>(words.data()));
}

void openJob(char** arguments) {
    if (!getenv(jobVariable)) {
        const std::string folder = announceLauncher();
        if (folder.empty())
            return;
        setVariable(jobVariable, folder);
        setVariable(nodeVariable, ownNodeName());
    }
    if (ownLauncher == Launcher::OpenMpi)
        askOpenMpiForVariables(arguments);
}

// It keeps only standard error, to say why it cannot connect. The launcher waits for whoever has the rank's other
// files.
[[noreturn]] void becomeMonitor(const std::string& folder, int socket) {
    setsid();
    dup2(socket, familySocketDescriptor);
    fcntl(familySocketDescriptor, F_SETFD, 0);
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    closefrom(familySocketDescriptor + 1);
    // It serves all ranks of the node, and not only the one whose processor and GPU these are.
    cpu_set_t all;
    std::ranges::fill(all.__bits, ~0UL);
    sched_setaffinity(0, sizeof all, &all);
    unsetVariable("CUDA_VISIBLE_DEVICES");
    unsetVariable("LD_PRELOAD");
    const std::string program = folder + jobMonitorFile;
    execl(program.c_str(), "warplight-monitor", "--job-folder", folder.c_str(), nullptr);
    dprintf(STDERR_FILENO, "warplight: %s: %m\n", program.c_str());
    _exit(1);
}

// By way of a child that ends at once, so that the rank has no child that it did not expect.
void startMonitor(const std::string& folder, int socket) {
    const pid_t child = _Fork();
    if (child == 0) {
        const pid_t grandchild = _Fork();
        if (grandchild == 0)
            becomeMonitor(folder, socket);
        _exit(0);
    }
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
}

void arriveOnNode(const std::string& folder, const std::string& node) {
    const std::string socketName = "warplight-" + std::to_string(digestOf(folder + node));
    if (const int socket = listenAt(socketName); socket >= 0) {
        startMonitor(folder, socket);
        close(socket);
    }
    unsetVariable(mailboxVariable);
    unsetVariable(firstVariable);
    setVariable(familyVariable, socketName);
    setVariable(nodeVariable, node);
    setVariable(standbyVariable, "1");
    setVariable(waitOnFaultVariable, "1");
}

// Before the agent's other constructors, which read the variables.
[[gnu::constructor(101)]] void takePartInJob(int /*count*/, char** arguments) {
    const char* folder = getenv(jobVariable);
    const char* node = getenv(nodeVariable);
    if (folder && node && node != ownNodeName())
        arriveOnNode(folder, ownNodeName());
    if (!getenv(familyVariable))
        return;
    ownLauncher = launcherOfThisProcess();
    if (ownLauncher != Launcher::None)
        openJob(arguments);
}

} // namespace

bool isOnOtherNode() {
    return getenv(jobVariable) && getenv(standbyVariable) && !getenv(mailboxVariable);
}

// srun forks a child that gives the job's nodes back if srun is killed. So it must outlast srun's process group.
void detachIfSlurmsWatcher() {
    if (ownLauncher == Launcher::Slurm)
        setpgid(0, 0);
}

} // namespace warplight::agent
