#include "engine/diagnosis/assertion_text.h"
#include "tests/support/suite.h"

namespace warplight::test {

class AssertionTextTest : public QObject {
    Q_OBJECT

private slots:
    // The first three are ptxas's for sm_80, sm_90 and sm_120. Each listing begins at 0x100, and ends with the call.
    void findsTheArgumentOnlyIfItIsSure_data() {
        QTest::addColumn<QString>("listing");
        QTest::addColumn<int>("offset");
        QTest::newRow("operand") << "IMAD.MOV.U32 R4,RZ,RZ,c[0x4][0x10];MOV R10,c[0x4][0x8];LEPC R14" << 0x10;
        QTest::newRow("uniform register used twice")
            << "ULDC.64 UR4,c[0x4][0x10];IMAD.U32 R4,RZ,RZ,UR4;ULDC.64 UR4,c[0x4][0x18];IMAD.U32 R6,RZ,RZ,UR4" << 0x10;
        QTest::newRow("spaced") << "LDCU.64 UR4, c[0x4][0x20];LDC.64 R2, c[0x4][R2];MOV R4, UR4" << 0x20;
        QTest::newRow("first entry") << "LDC.64 R4,c[0x4][RZ]" << 0;
        QTest::newRow("after a branch target") << "@P0 BRA 0x110;MOV R4,c[0x4][0x8]" << 8;
        QTest::newRow("merged") << "@P0 BRA 0x130;NOP;MOV R4,c[0x4][0x8];MOV R8,0x2" << -1;
        QTest::newRow("predicated") << "MOV R4,c[0x4][0x8];@P0 MOV R4,c[0x4][0x10]" << -1;
        QTest::newRow("computed") << "MOV R4,c[0x4][0x8];IADD3 R4,R4,0x8,RZ" << -1;
        QTest::newRow("multiplied") << "IMAD R4,R2,R3,c[0x4][0x8]" << -1;
        QTest::newRow("indexed") << "LDC.64 R4,c[0x4][R0]" << -1;
        QTest::newRow("another call") << "MOV R4,c[0x4][0x8];CALL.ABS.NOINC R2" << -1;
    }
    void findsTheArgumentOnlyIfItIsSure() {
        QFETCH(QString, listing);
        QFETCH(int, offset);
        constexpr quint64 start = 0x100;
        QList<Disassembled> code;
        for (const QString& text : (listing + ";CALL.ABS.NOINC R2").split(';'))
            code << Disassembled{start + quint64(code.size()) * instructionSize, text};
        const std::optional<quint64> found = bankOffsetOfFirstArgument(code, code.last().address);
        QCOMPARE(found ? int(*found) : -1, offset);
    }
};

const bool assertionTextAdded = addSuite<AssertionTextTest>("assertion-text");

} // namespace warplight::test

#include "assertion_text_test.moc"
