#include "engine/expression/plain_types.h"
#include "engine/expression/source_constants.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "tests/unit/programs.h"

namespace warplight::test {

// Template parameters, constants and casts, as the source has them.
class ConstantsTest : public QObject {
    Q_OBJECT

    static QString valueAt(const char* marker, const QString& signature, const QString& name, bool isLocal = false) {
        const SourceConstants constants(data("constants.cu"), lineOf("constants.cu", marker), signature);
        const std::optional<Expression> value = constants.valueOf(name, isLocal);
        return value ? value->toString().remove(QRegularExpression(R"([ ()])")) : "unknown";
    }

private slots:
    void findsWhatIsInScope_data() {
        QTest::addColumn<QString>("value");
        const QMap<QString, QString> rows{{"D", "64"},          {"isCausal", "true"},
                                          {"half", "int64/2"},  {"bytes", "64*4ul"},
                                          {"tile", "int16"},    {"area", "intint16*int16"},
                                          {"::tile", "int16"},  {"inner::tile", "unsignedint3"},
                                          {"T", "unknown"},     {"limits::epsilon", "float1e-5f"},
                                          {"row", "unknown"},   {"epsilon", "unknown"},
                                          {"later", "unknown"}, {"either", "unknown"},
                                          {"K", "unknown"},     {"stages", "unknown"}};
        for (const auto& [name, value] : rows.asKeyValueRange())
            QTest::newRow(qPrintable(name)) << value;
    }
    void findsWhatIsInScope() {
        QFETCH(QString, value);
        QCOMPARE(valueAt("ATTEND", "void attend<float, 64, true>(float const*)", QTest::currentDataTag()), value);
    }

    void takesAClassesArguments() {
        QCOMPARE(valueAt("METHOD", "Stage<4, a<1, 2> >::next(int)", "stages"), "int4+1");
        QCOMPARE(valueAt("METHOD", "next", "stages"), "unknown");
        QCOMPARE(valueAt("METHOD", "Stage<4, 7>::next(int)", "Rest"), "unknown");
    }

    void letsAVariableHideAConstant() { QCOMPARE(valueAt("ATTEND", {}, "shadowed", true), "unknown"); }

    void spellsAVectorsFieldAsAnElement() {
        const auto same = [](const QString& name) { return name; };
        QCOMPARE(withPlainTypes(*Expression::parse("((const uint2*)p)[i].y"), same).toString(),
                 Expression::parse("((unsigned int*)p)[(long)i * 2 + 1]")->toString().replace(" *)", "*)"));
    }

    void compilesThemInConditions() {
        const ptx::Survey survey(programOf("constants.ptx"));
        const Breakpoint inKernel = breakAt("constants.cu", "ATTEND",
                                            "fabsf(q[row * D + half]) > limits::epsilon * area && isCausal && "
                                            "((const float4*)q)[row].w < T(bytes) && *(uint8_t*)&out[tile] == 1");
        ptx::KernelCopy copy(survey, survey.kernelsWith(inKernel).values().value(0));
        QCOMPARE(attempt([&] { ptx::addTrap(copy, inKernel, 0); }).error(), "");
        QCOMPARE(attempt([&] { ptx::addTrap(copy, breakAt("constants.cu", "METHOD", "at == stages * K"), 1); }).error(),
                 "");
        QVERIFY(!attempt([&] { ptx::addTrap(copy, breakAt("constants.cu", "ATTEND", "row == either"), 2); }));
        QVERIFY(copy.program.units[0].print().contains("ld.u8"));
        ptx::prune(copy);
        ptx::redirectVariables(copy, {});
        QVERIFY(!compile(copy.program).isEmpty());
    }
};

const bool constantsAdded = addSuite<ConstantsTest>("constants");

} // namespace warplight::test

#include "constants_test.moc"
