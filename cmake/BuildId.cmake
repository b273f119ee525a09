# Run as a script: writes OUTPUT, which defines protocol::buildId from VERSION and the contents of the files in SOURCES.
foreach(source ${SOURCES})
  file(SHA256 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest ${digests})
string(SUBSTRING ${digest} 0 12 digest)
file(WRITE ${OUTPUT} "namespace warplight::protocol {\nextern const char* const buildId = \"${VERSION}-${digest}\";\n}\n")
