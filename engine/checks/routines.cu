// The GPU's side of the checks. The build puts each header of this folder in here and turns all into PTX, and
// engine/ptx/checks/check_writer.h puts that into copies. engine/protocol/checks.h tells how a finding comes back.
