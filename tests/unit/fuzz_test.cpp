#include "adapter/configuration.h"
#include "adapter/framing.h"
#include "adapter/log_message.h"
#include "engine/api/log.h"
#include "engine/api/npy_file.h"
#include "engine/expression/expression.h"
#include "engine/expression/source_constants.h"
#include "engine/expression/watch_text.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/mi.h"
#include "engine/gdb/run_context.h"
#include "engine/gdb/startup.h"
#include "engine/history/history.h"
#include "engine/launch_file/contents.h"
#include "engine/machine/compression.h"
#include "engine/machine/fatbin.h"
#include "engine/project/compile_commands.h"
#include "engine/project/findings_json.h"
#include "engine/project/imports.h"
#include "engine/project/line_anchor.h"
#include "engine/protocol/parameter_count.h"
#include "engine/protocol/python_stack.h"
#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "engine/python/hooks.h"
#include "engine/python/path.h"
#include "engine/python/value_text.h"
#include "engine/remote/channel.h"
#include "engine/runs/comparison.h"
#include "tests/support/conditions.h"
#include "tests/support/sample_launch.h"
#include "tests/support/sample_run.h"
#include "tests/unit/programs.h"

#include <QJsonDocument>
#include <QTemporaryFile>

namespace warplight::test {

// Mutates real inputs for $WARPLIGHT_FUZZ_SECONDS a parser, from $WARPLIGHT_SEED. Each must give a value or a Failure,
// and quickly. It finds most under the sanitizers.
class FuzzTest : public QObject {
    Q_OBJECT

    QRandomGenerator random_{quint32(qEnvironmentVariableIntValue("WARPLIGHT_SEED"))};

    QByteArray mutated(QByteArray bytes, const QByteArrayList& seeds) {
        static const QByteArrayList extremes{
            "0",  "-1", "255",  "4294967295", "99999999999999999999", "\xff\xff\xff\xff",
            "\"", "\\", "((((", "{[",         QByteArray(1, 0)};
        for (int changes = 1 + random_.bounded(4); changes > 0; --changes) {
            const QByteArray& donor = seeds[random_.bounded(seeds.size())];
            const QByteArray piece = donor.mid(random_.bounded(donor.size()), random_.bounded(40));
            const QByteArrayList choices{{},
                                         piece,
                                         piece.repeated(random_.bounded(200)),
                                         QByteArray(1, char(random_.generate())),
                                         extremes[random_.bounded(extremes.size())]};
            const QByteArray& choice = choices[random_.bounded(choices.size())];
            bytes.replace(random_.bounded(bytes.size() + 1), random_.bounded(2) ? choice.size() : random_.bounded(4),
                          choice);
        }
        return bytes;
    }

    // The parser says whether it took the input.
    void fuzz(const QByteArrayList& seeds, const std::function<bool(const QByteArray&)>& parse) {
        const QDeadlineTimer end(1000LL * qEnvironmentVariableIntValue("WARPLIGHT_FUZZ_SECONDS"));
        QByteArrayList corpus = seeds;
        int taken = 0;
        int round = 0;
        for (; round < 300 || !end.hasExpired(); ++round) {
            const QByteArray input = mutated(corpus[random_.bounded(corpus.size())], seeds);
            QElapsedTimer clock;
            clock.start();
            const Result<bool> outcome = attempt([&] { return parse(input); });
            QVERIFY2(clock.elapsed() < 5000, input.left(500).toPercentEncoding());
            if (outcome && *outcome && ++taken && input.size() < 2 * seeds.last().size() + 2000)
                (corpus.size() < 200 ? corpus.emplace_back() : corpus[random_.bounded(seeds.size(), corpus.size())]) =
                    input;
        }
        qInfo("%d inputs, of which %d were taken", round, taken);
        QVERIFY(taken > 0);
    }

    static QByteArray compiled(const char* name) {
        requireCompiled(name);
        return contentsOf(data(name));
    }

    // All of them. The condition is also what is recorded.
    static bool runPasses(const ptx::Survey& survey, const Breakpoint& breakpoint) {
        ptx::KernelCopy copy(survey, survey.kernelsWith(breakpoint).values().value(0));
        Recording layout{{breakpoint.subject, breakpoint.line, breakpoint.condition}, {}, {1, 1, 1}, {32, 1, 1}};
        ptx::addTrap(copy, breakpoint, 0);
        ptx::addRecorder(copy, layout);
        ptx::silencePrintf(copy);
        ptx::prune(copy);
        ptx::redirectVariables(copy, survey.calls().usedVariables().values());
        return !copy.program.units.value(0).print().isEmpty();
    }

private slots:
    void launchFiles() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.warplaunch");
        LaunchDescription sample = writeSampleLaunch(path);
        // A checksum would keep each change from the description's reader.
        fuzz({QJsonDocument(sample.toJson()).toJson(QJsonDocument::Compact)}, [](const QByteArray& text) {
            const auto read = LaunchDescription::fromJson(QJsonDocument::fromJson(text).object(), INT_MAX);
            return contentsOfLaunch(read, {}).arguments.size() == read.parameters.size();
        });
        LaunchFileWriter small(path);
        sample.regions[0].size = 4;
        sample.image = small.add("no code");
        sample.sources[0].part = small.add(sampleSource);
        sample.chunks = small.addChunks("four");
        small.commit(sample);
        fuzz({contentsOf(path)}, [&](const QByteArray& bytes) {
            QFile file(path);
            require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush(), path);
            LaunchFileReader reader(path);
            reader.read(reader.description().image, largestStoredImage);
            return !unpackSources(reader, folder.path()).isEmpty();
        });
    }

    void runFiles() {
        constexpr qsizetype headerSize = 20;
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.warprun");
        SampleRun()
            .launch("_Z1aPfPi", {{1, {1, 2}, false}, {2, {3}}})
            .launch("", {{1, {4, 2}}})
            .launch("b", {{2, {5}}})
            .write(path);
        const QByteArray whole = contentsOf(path);
        const RecordedRun original = RecordedRun::read(path);
        const auto compare = [&](const QByteArray& bytes) {
            QFile file(path);
            require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush(), path);
            const RecordedRun run = RecordedRun::read(path);
            return !compareRuns(run, original, {}).summary().isEmpty() &&
                   !compareRuns(original, run, {}).summary().isEmpty();
        };
        fuzz({whole}, compare);
        // A checksum would keep each change from the block's reader.
        fuzz(original.blocks, [&](const QByteArray& block) {
            const QByteArray frame = compressed(block, 1);
            const auto size = quint32(frame.size());
            return compare(whole.first(headerSize) + QByteArray(reinterpret_cast<const char*>(&size), sizeof size) +
                           frame);
        });
    }

    void miRecords() {
        fuzz({"12^done,stack=[frame={level=\"0\",file=\"a\\303\\274.cu\"},frame={}],list=[\"a\",[]]\n",
              "~\"text\\n\"\n", "*stopped,reason=\"x\",CudaFocus={a=\"(1,2,3)\"}\n"},
             [](const QByteArray& line) { return mi::parse(line).has_value(); });
    }

    void typedText() {
        fuzz({"a[f(1,2)],10,x", "std::map<int,int>::npos,[n] d", "src/../a.cu:10:5 if $_streq(s, \"x\")", "a.cu:ns::f"},
             [](const QByteArray& text) {
                 Breakpoint::parse(text).valueOr({}).functionName();
                 const AnchoredFile file(QString(text).split(','));
                 require(file.find(file.anchorAt(1), 1) == 1, text);
                 requireHarmless(text);
                 return FormattedWatch::read(text).hasFormat();
             });
    }

    void logpoints() {
        fuzz({"my dir/a.cpp:10:5 m[\"a; if \\\" b\"]; ';' if x > 1", "ns::f a;b"}, [](const QByteArray& text) {
            const Breakpoint logpoint = parseLogpoint(text).orThrow();
            require(logpoint.isLogpoint() && !logpoint.logged.contains(QString()), text);
            return true;
        });
    }

    void compileCommands() {
        fuzz(
            {R"([{"directory": "b", "file": "../k.cu", "command": "cd x && nvcc -gencode arch=compute_90a,code=sm_90a -rdc true -o k.o k.cu"}])",
             R"([{"directory": "/", "file": "k.cu", "arguments": ["nvcc", "-arch=native", "-dc", "-MF", "d", "k.cu"]}])",
             R"([{"file": "k.cu", "command": "nvcc_wrapper -iquote a -x cu -Xcompiler -MF,d -nvcc_options ftz a.o k.cu; nvcc -optf"}])"},
            [](const QByteArray& text) {
                const CompileCommand command = commandsInDatabase(QJsonDocument::fromJson(text).array(), "/a").value(0);
                return NvccCall::of(command).argumentsForPtx(90, true, "out").contains("-ptx");
            });
    }

    void npyFiles() {
        const QByteArray plain = npyHeader(Element::Float, {2, 3, 4}) + QByteArray(400, 'x');
        const QTemporaryDir folder;
        fuzz({plain, QByteArray(plain).replace("False", "True ").replace("<f4", ">c8")}, [&](const QByteArray& bytes) {
            writeFile(folder.filePath("a.npy"), bytes);
            const NpyFile file = NpyFile::open(folder.filePath("a.npy")).orThrow();
            require(file.read(0, file.count()).orThrow().size() == file.count() * sizeOf(file.element), bytes);
            return true;
        });
    }

    void conditions() {
        const ptx::Survey survey(programOf("probe.ptx"));
        ConditionSource source;
        QByteArrayList seeds{"@blockIdx(1,2) && (unsigned long)p->q.r[1] ? 'c' : -1.5e3f"};
        while (seeds.size() < 30)
            seeds << source.next().toUtf8();
        fuzz(seeds, [&, breakpoint = breakAt("probe_body.h", "PROBE")](const QByteArray& text) mutable {
            mentionedValues(text);
            breakpoint.condition = text;
            return runPasses(survey, breakpoint);
        });
    }

    void classes() {
        const QByteArray whole = largestImageOf("classes", true);
        const ptx::Survey survey({{ptx::Module::parse(whole)}});
        Breakpoint breakpoint = breakAt("classes.cu", "DRAW", classConditions.join(" && "));
        fuzz({whole},
             [&](const QByteArray& text) { return runPasses(ptx::Survey({{ptx::Module::parse(text)}}), breakpoint); });
        fuzz({breakpoint.condition.toUtf8()}, [&](const QByteArray& text) {
            breakpoint.condition = text;
            return runPasses(survey, breakpoint);
        });
    }

    void ptxModules() {
        const Breakpoint breakpoint = breakAt("probe_body.h", "PROBE", "pair[k] + in[i] > s");
        fuzz({compiled("probe.ptx")},
             [&](const QByteArray& text) { return runPasses(ptx::Survey({{ptx::Module::parse(text)}}), breakpoint); });
    }

    void pieces() {
        const QByteArray round =
            "{\n.reg .b32 %r<2>;\n$a:\nadd.cc.u32 %r1, %r2, 1;\n@%p bra $a;\n}\nmul.f32 %f, %g, %g;\n"
            "ld.shared.f32 %h, [_Ztile];\nadd.f32 %h, %h, %f;\n" +
            QByteArray("addc.u32 %r2, %r2, %r3;\n").repeated(9);
        const QByteArray kernel = ".version 8.0\n.target sm_90\n.entry k() {\n.reg .b32 %r<4>;\n.reg .pred %p;\n"
                                  ".reg .f32 %f, %g, %h;\n.shared .align 4 .b8 _Ztile[8];\n" +
                                  round.repeated(100) + "ret;\n}\n";
        fuzz({kernel}, [](const QByteArray& text) {
            const ptx::Survey survey({{ptx::Module::parse(text)}});
            ptx::KernelCopy copy(survey, "k");
            ptx::addChecks(copy, {.checks = agent::MemoryCheck, .isLibraryFile = isSystemFile, .isCompact = true});
            ptx::outlineOptimisedFunctions(copy);
            return copy.program.units.first().functions.size() > 1;
        });
    }

    void cubins() {
        const Breakpoint breakpoint = breakAt("parts.cu", "TRANSFORM", "scaled > shift");
        fuzz({largestImageOf("parts", false)},
             [&](const QByteArray& code) { return runPasses(ptx::Survey(recoveredFrom(code)), breakpoint); });
    }

    void monitorFrames() {
        QByteArray stream;
        Channel sender(true, [&](const QByteArray& bytes) { stream += bytes; });
        sender.send(protocol::Order{command::Start{1, launchOf("host", {"a"}), {{breakAt("host.cpp", "CALL", "i")}}}});
        sender.sendBulk(protocol::News{event::Answered{2, Lanes{1, {"i"}, {Lane{{}, {}, {{"1", true}}}}}}});
        sender.send(protocol::SyncPlan{1, "me", {{"/a", 1, 2, 3}}});
        fuzz({stream}, [](const QByteArray& bytes) {
            Channel receiver(false, [](const QByteArray&) {});
            bool received = false;
            connect(&receiver, &Channel::received, [&] { received = true; });
            receiver.feed(bytes);
            return received;
        });
    }

    void agentRecords() {
        const QTemporaryDir folder;
        History history;
        history.memory.create(folder.filePath("journal"));
        history.trace.memory.create(folder.filePath("trace"));
        agent::Journal& journal = history.memory.get()->journal;
        agent::TraceJournal& trace = *history.trace.memory.get();
        constexpr qsizetype part = 256;
        const std::array<void*, 5> parts{&journal, &journal.launches, &journal.allocations, &trace.records,
                                         &history.memory.get()->mailbox.replay};
        fuzz({QByteArray("\x03\0\0\0\0\0\0\0", 8).repeated(part * parts.size() / 8)}, [&](const QByteArray& bytes) {
            for (size_t i = 0; i < parts.size(); ++i)
                std::memcpy(parts[i], bytes.mid(qsizetype(i) * part).leftJustified(part).constData(), part);
            trace.count = 8;
            journal.allocationCount %= 64;
            journal.sourceCount %= 64;
            history.answer(LaunchesRequest{history.answer(LaunchesRequest{}).firstKept});
            history.answer(AllocationsRequest{});
            history.answer(TraceRequest{});
            history.trace.findings();
            history.originOf({0, 0, 1, "k"});
            history.describeAddress(5, true);
            history.generatedSources();
            if (history.kernelCount() > 0)
                history.kernelUse(history.kernelCount() - 1);
            return history.savedCopyOf({AddressSpace::Global, 4}).second != 0;
        });
    }

    // Every address leads into the input, so that chains go on and turn round.
    void pythonStacks() {
        fuzz({QByteArray("\x64\0\0\0\0\0\0\0", 8).repeated(40) + "\xe8\x03\xf1\x41\x05"}, [](const QByteArray& memory) {
            const auto read = [&memory](uint64_t address, void* destination, size_t size) {
                const QByteArray piece = memory.mid(qsizetype(address % 256), qsizetype(size));
                std::memcpy(destination, piece.constData(), size_t(piece.size()));
            };
            std::vector<python::Position> positions;
            for (const python::Layout& layout : python::layouts) {
                const auto reader = python::Reader<decltype(read)>::of(layout.minorVersion, 1, read);
                if (!reader)
                    continue;
                reader->stateOf(7);
                reader->positionsOf(8, positions);
                require(positions.size() <= python::mostFrames, "Too many frames");
                if (!positions.empty())
                    reader->sourceOf(positions.front());
            }
            return !positions.empty();
        });
    }

    void scripts() {
        QTemporaryFile file;
        QVERIFY(file.open());
        fuzz({"#! /bin/sh -e \r\necho\n"}, [&](const QByteArray& text) {
            writeFile(file.fileName(), text);
            try {
                return withInterpreter({TargetKind::Launch, file.fileName()}).program != file.fileName();
            } catch (const Fatal&) {
                return false;
            }
        });
    }

    void fatbins() {
        requireCompiled("faults-release");
        fuzz({ElfFile(data("faults-release")).section(".nv_fatbin").left(3000)},
             [](const QByteArray& bytes) { return !embeddedImages(bytes).isEmpty(); });
    }

    void savedReports() {
        QTemporaryFile file;
        QVERIFY(file.open());
        const Finding race{"race", "Two threads.", {"k", "a.cu", 9}, GpuThread{0, {1}, {2}}, {}, 7, OtherSide{}};
        const QJsonObject report{{"version", 1},
                                 {"stop", QJsonObject{}},
                                 {"findings", QJsonArray{toJson(race), toJson(race)}},
                                 {"not_checked", toJson(QList<NotChecked>{{"k", "races", "It has a fence."}})}};
        fuzz({QJsonDocument(report).toJson()}, [&](const QByteArray& bytes) {
            writeFile(file.fileName(), bytes);
            return readFindings({file.fileName(), file.fileName()}).outcome.has_value();
        });
    }

    void environmentFile() {
        fuzz({"# Mine\nexport A = \"one\\n\\\"two\nthree\" # note\nB='it\\'s'\r\nC=x #y\n"},
             [](const QByteArray& bytes) {
                 const QStringList variables = parseEnvironment(QString::fromUtf8(bytes));
                 require(variables.filter(QRegularExpression(R"(^\w+=)")).size() == variables.size(), bytes);
                 return !variables.isEmpty();
             });
    }

    // The pieces in which the bytes arrive make no difference.
    void adapterMessages() {
        const auto summaryOf = [](const QList<Result<QJsonObject>>& messages) {
            QByteArrayList summary;
            for (const Result<QJsonObject>& message : messages)
                summary << (message ? dap::framed(*message) : message.error().toUtf8());
            return summary;
        };
        const QByteArray first = dap::framed({{"seq", 1}, {"command", "größe"}});
        fuzz({first + "Content-Type: x\r\n" + dap::framed({{"arguments", QJsonArray{1}}}) + first},
             [&](const QByteArray& bytes) {
                 const QByteArrayList whole = summaryOf(dap::MessageReader().read(bytes));
                 dap::MessageReader reader;
                 QByteArrayList inPieces;
                 for (qsizetype start = 0, size = 0; start < bytes.size(); start += size) {
                     size = 1 + random_.bounded(40);
                     inPieces << summaryOf(reader.read(bytes.mid(start, size)));
                 }
                 require(inPieces == whole, bytes.toPercentEncoding());
                 return whole.contains(first);
             });
    }

    void pythonPaths() {
        fuzz({"model.layers[-2] .größe['a b'][\"c\"][1, 2]"}, [](const QByteArray& text) {
            const std::optional<python::Path> path = python::Path::parse(text);
            require(!path || (!path->root.isEmpty() && path->steps.size() < text.size()), text.toPercentEncoding());
            return path.has_value();
        });
    }

    void pythonMessages() {
        fuzz({QByteArrayList{"line", "1 2", "text", "f", "/a.py", "3", "4096"}.join('\0')},
             [](const QByteArray& bytes) { return python::Message::parse(bytes).has_value(); });
    }

    // Most words point back into the memory, so that the reader gets far.
    void pythonObjects() {
        constexpr int words = 256;
        QByteArray seed;
        for (int index = 0; index < words; ++index) {
            const quint64 word = random_.bounded(3) == 0 ? random_.generate() : 8 * random_.bounded(words);
            seed.append(reinterpret_cast<const char*>(&word), sizeof word);
        }
        fuzz({seed}, [this](const QByteArray& memory) {
            const auto read = [&memory](quint64 address, void* destination, size_t size) {
                if (address < quint64(memory.size()) && size > 0 && size <= quint64(memory.size()) - address)
                    std::memcpy(destination, memory.constData() + address, size);
            };
            const python::Objects objects({read}, random_.bounded(10, 15));
            const python::Object object = 8 * quint64(random_.bounded(words));
            objects.localsOf(object);
            return !python::textOfValue(objects, object, [](python::Object) { return std::nullopt; }).isEmpty();
        });
    }

    void sourceConstants() {
        const QTemporaryDir folder;
        int files = 0;
        fuzz({contentsOf(data("constants.cu"))}, [&](const QByteArray& text) {
            ++files;
            QFile file(folder.filePath(QString::number(files)));
            require(file.open(QIODevice::WriteOnly) && file.write(text) == text.size() && file.flush(), "No room");
            const SourceConstants constants(file.fileName(), lineOf("constants.cu", "ATTEND"),
                                            "attend<float, 64, true>");
            file.remove();
            constants.valueOf("bytes", true);
            return constants.valueOf("area", false).has_value();
        });
    }

    void hostLists() {
        fuzz({"a, me@b:22,[::1]"}, [](const QByteArray& text) { return !JobChoice::ofHosts(text).isEmpty(); });
    }

    void adapterLogMessages() {
        fuzz({"row {i} has { a[i].b }, {} and {{x}}"}, [](const QByteArray& text) {
            const dap::LogMessage message(text);
            QList<LoggedValue> values;
            for (const QString& expression : message.expressions()) {
                require(!expression.isEmpty(), text.toPercentEncoding());
                values << LoggedValue{expression, '{' + expression + '}'};
            }
            require(message.filledWith(values).simplified().remove(' ') == QString(text).simplified().remove(' '),
                    text.toPercentEncoding());
            return !values.isEmpty();
        });
    }

    void adapterConfigurations() {
        fuzz(
            {R"({"program":"a","args":"x 'y' >z","checks":["nan"],"coreDumpPath":[""],"processId":"7","env":{"A":1}})"},
            [this](const QByteArray& bytes) {
                const Target target =
                    dap::Configuration::read(QJsonDocument::fromJson(bytes).object(), random_.bounded(2)).target;
                require(!target.program.isEmpty() || !target.dumps.isEmpty() || target.process.pid > 0, bytes);
                return true;
            });
    }

    void parameterCounts() {
        fuzz({"_Z1kIJifEEvPKSt4pairIiPFviiEEDpT_", "_Z1kIZ4mainEUliiE_EvT_PA3_f"},
             [](const QByteArray& symbol) { return agent::parameterCountIn(symbol.toStdString()).has_value(); });
    }

    void launchJson() {
        QTemporaryFile file;
        QVERIFY(file.open());
        fuzz({contentsOf(data("launch.json"))}, [&](const QByteArray& bytes) {
            return file.resize(0) && file.write(bytes) >= 0 && file.flush() && importLaunchJson(file.fileName());
        });
    }
};

const bool fuzzAdded = addSuite<FuzzTest>("fuzz");

} // namespace warplight::test

#include "fuzz_test.moc"
