#include "engine/api/arguments.h"
#include "engine/api/source_text.h"
#include "engine/expression/device_names.h"
#include "engine/gdb/frames.h"
#include "engine/project/imports.h"
#include "engine/protocol/parameter_count.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace warplight::test {

QByteArray sampleRecord();

class ParsersTest : public QObject {
    Q_OBJECT

    QRandomGenerator random_{2};

    QString pick(const QStringList& choices) { return choices[random_.bounded(choices.size())]; }

    QString noise(const QString& alphabet) {
        QString text;
        for (int length = random_.bounded(24); length > 0; --length)
            text += alphabet[random_.bounded(alphabet.size())];
        return text;
    }

    QString expression(int depth) {
        const auto inner = [&] { return expression(depth - 1); };
        switch (depth == 0 ? 0 : random_.bounded(6)) {
        case 0:
            return pick({"i", "threadIdx.x", "1.5e-3f", "0x1Fu", "'a'", "p->next", "ns::v"});
        case 1:
            return pick({"- ", "!", "~", "* "}) + inner();
        case 2:
            return "a[" + inner() + ']';
        case 3:
            return pick({"(unsigned long)", "(float*)", "f"}) + '(' + inner() + ')';
        case 4:
            return '(' + inner() + " ? " + inner() + " : " + inner() + ')';
        default:
            return inner() + pick({" + ", " * ", " << ", " < ", " == ", " & ", " && ", " || "}) + inner();
        }
    }

private slots:
    void readsMiRecords() {
        const auto record = mi::parse(sampleRecord()).value();
        QCOMPARE(record.token, 12U);
        QCOMPARE(record.value["bkpt"]["file"].text, "/tür/a \"b\".cu");
        QCOMPARE(record.value["rows"].children[1]["a"].toInt(), 2);
        QVERIFY(!mi::parse("exec: /usr/local/cuda/bin/cuda-gdb-minimal"));
        QVERIFY(!mi::parse("^done,a=" + QByteArray(100000, '[')));
    }

    void quotedTextSurvivesMi() {
        for (int round = 0; round < 2000; ++round) {
            const QString text = noise("a\"\\\n\r\t 07ü中{}");
            QVERIFY(!mi::quote(text).contains('\n'));
            QCOMPARE(mi::parse('~' + mi::quote(text).toUtf8()).value().value.text, text);
            const QByteArray whole = "*stopped,a=[{b=" + mi::quote(text).toUtf8() + "}]";
            QVERIFY(!mi::parse(whole.first(9 + random_.bounded(whole.size() - 9))));
        }
    }

    void followsCPrecedence() {
        const auto shape = [](const QString& text) { return Expression::parse(text)->toString(); };
        QCOMPARE(shape("a + b * c < d & e || !f"), "((((a + (b * c)) < d) & e) || (!f))");
        QCOMPARE(shape("(a) - (int)-b"), "(a - ((int)((-b))))");
        QCOMPARE(shape("(a * b) * *p"), "((a * b) * (*p))");
        QCOMPARE(shape("@blockIdx(1,2)"), "(((blockIdx.x == 1) && (blockIdx.y == 2)) && (blockIdx.z == 0))");
        QVERIFY(Expression::parse("i = 3").error().contains("=="));
    }

    void printedExpressionsParseBack() {
        for (int round = 0; round < 1000; ++round) {
            const QString source = expression(4);
            const Result<Expression> parsed = Expression::parse(source);
            QVERIFY2(parsed, qPrintable(source + ": " + parsed.error()));
            QCOMPARE(Expression::parse(parsed->toString())->toString(), parsed->toString());
            const QString junk = noise("ab1 ()[]*.->?:,@'\"<=");
            if (const Result<Expression> accepted = Expression::parse(junk))
                QCOMPARE(Expression::parse(accepted->toString())->toString(), accepted->toString());
            for (const QString& damaged : QStringList{source + " +", '(' + source, source + ']', source + " 1 2"})
                QVERIFY2(!Expression::parse(damaged), qPrintable(damaged));
            QVERIFY(junk.contains(valueAtColumn(junk, random_.bounded(24))));
            for (const QString& value : mentionedValues(junk))
                QVERIFY(junk.contains(value));
        }
    }

    void limitsNesting() {
        for (const char* unit : {"(", "!", "1+", "1?1:", "a[", "f("})
            QVERIFY2(Expression::parse(QString(unit).repeated(900) + '1').error().contains("nested"), unit);
        QVERIFY(Expression::parse(QString(5000, 'a')).error().contains("longer"));
    }

    void findsValuesInSource() {
        const QString line = "out[i] = f(p.pos.x, a[k + 1].b); // not this";
        QCOMPARE(mentionedValues(line), (QStringList{"out[i]", "i", "p.pos.x", "a[k + 1].b", "k"}));
        QCOMPARE(valueAtColumn(line, line.indexOf("pos")), "p.pos");
        QCOMPARE(valueAtColumn(line, line.indexOf("b)")), "a[k + 1].b");
        QCOMPARE(valueAtColumn(line, line.indexOf("not")), "");
        QCOMPARE(withoutParameters("(anonymous namespace)::k<void (*)(int)>(float*)"),
                 "(anonymous namespace)::k<void (*)(int)>");
        QCOMPARE(withoutParameters("main::{lambda(int)#2}::operator()(int) const"),
                 "main::{lambda(int)#2}::operator()");
    }

    void takesNoInterpreterOrCythonForTheUsersCode() {
        QList<Frame> frames{{{"__pyx_f_4cupy_launch", "/project/cupy/function.cpp", 9}},
                            {{"cfunction_call", "/tmp/build/Python-3.11.7/Objects/methodobject.c", 9}},
                            {{"launch", "/home/python-3/extension.cpp", 9}}};
        markUsersCode(frames);
        QCOMPARE(usersFrame(frames), 2);
    }

    void tellsPlainCFromCpp() {
        QVERIFY(Expression::parse("blockIdx.x == gridDim.x - 1 && p->a[i] > 0.5f")->isPlainC());
        for (const char* condition : {"ns::n == 1", "1 + (done == true)", "(Cell*)p != 0", "this->n"})
            QVERIFY2(!Expression::parse(condition)->isPlainC(), condition);
    }

    void translatesOnlyNvccsNames() {
        QCOMPARE(inSourceTerms("{__b_1A = {__b_1B = {a = {1}}, e = _ZN1E1xE}, c = 125 '}'}"),
                 "{a = {1}, e = E::x, c = 125 '}'}");
        for (int round = 0; round < 1000; ++round) {
            const QString junk = noise("k_Z {}\"'\\=");
            QCOMPARE(inSourceTerms(junk), junk);
            const QString text = mi::quote(junk + " _ZN1E1xE __b_1A = {" + junk);
            QCOMPARE(inSourceTerms("{__b_1A = {s = " + text + "}}"), "{s = " + text + '}');
        }
    }

    void readsBreakpoints() {
        QCOMPARE(*Breakpoint::parse("my dir/a.cu:31 if i == 3"),
                 (Breakpoint{0, BreakpointKind::Line, "my dir/a.cu", 31, "i == 3"}));
        QCOMPARE(Breakpoint::parse("ns::diff")->kind, BreakpointKind::Function);
        for (const char* bad : {"", "a.cu:", "a.cu:0", "a.cu:3x", ":3", "31", "f if"})
            QVERIFY2(!Breakpoint::parse(bad), bad);
    }

    void argumentsSurviveTheDialog() {
        for (int round = 0; round < 1000; ++round) {
            const QStringList arguments{noise("a '\"\\$\n"), noise("b;"), {}};
            QCOMPARE(*splitArguments(joinArguments(arguments)), arguments);
        }
        QVERIFY(!splitArguments("it's"));
    }

    void readsAnEnvironmentAsDotenvDoes() {
        QCOMPARE(
            parseEnvironment("A=\"one\r\nB=two\" # note\nC=\"say \\\"hi\\\"\\n\"\nD='a\\n\\'b'\nE=x\\n\nF=\"open\nG=1"),
            (QStringList{"A=one\nB=two", "C=say \"hi\"\n", "D=a\\n'b", "E=x\\n", "F=\"open", "G=1"}));
        QRandomGenerator random(1);
        const QString letters = "a \n\"'\\#=$";
        for (int round = 0; round < 2000; ++round) {
            QString value;
            for (int length = random.bounded(8); length > 0; --length)
                value += letters[random.bounded(letters.size())];
            const QString quoted = QString(value).replace('\\', "\\\\").replace('"', "\\\"");
            QCOMPARE(parseEnvironment("A=\"" + quoted + "\"\nB=1"), (QStringList{"A=" + value, "B=1"}));
        }
    }

    void countsTheParametersInASymbol() {
        QCOMPARE(agent::parameterCountIn("_Z1kv"), 0U);
        QCOMPARE(agent::parameterCountIn("_Z4fillPf"), 1U);
        // k<int, float>(const std::pair<int, void (*)(int, int)>*, int, float)
        QCOMPARE(agent::parameterCountIn("_Z1kIJifEEvPKSt4pairIiPFviiEEDpT_"), 3U);
        // k(main::{lambda(int, int)#1}, float (*)[3])
        QCOMPARE(agent::parameterCountIn("_Z1kIZ4mainEUliiE_EvT_PA3_f"), 2U);
        // k(int, P::operator>(int)::Local)
        QVERIFY(!agent::parameterCountIn("_Z1kiZN1PgtEiE5Local"));
        for (const char* unknown : {"", "layernorm", "f", "_Z", "_ZN2ns5tableE"})
            QVERIFY2(!agent::parameterCountIn(unknown), unknown);
    }
};

// Below the class, since moc cannot read past this string.
QByteArray sampleRecord() {
    return R"(12^done,bkpt={file="/t\303\274r/a \"b\".cu",groups=["i1"]},rows=[row={a="1"},row={a="2"}])";
}

const bool parsersAdded = addSuite<ParsersTest>("parsers");

} // namespace warplight::test

#include "parsers_test.moc"
