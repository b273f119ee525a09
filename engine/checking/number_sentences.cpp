#include "engine/api/text.h"
#include "engine/checking/check_sentences.h"
#include "engine/protocol/number_flaws.h"

#include <bit>
#include <charconv>

namespace warplight {
namespace {

using agent::FloatFormat;

template <typename Float>
QString shortestText(Float value) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
    return std::isnan(value) ? "NaN" : QString::fromLatin1(text.data(), end - text.data());
}

QString numberText(quint64 bits, FloatFormat format) {
    constexpr int halfBits = 16;
    switch (format) {
    case FloatFormat::Double:
        return shortestText(std::bit_cast<double>(bits));
    case FloatFormat::Half:
        return shortestText(float(std::bit_cast<qfloat16>(quint16(bits))));
    case FloatFormat::Bfloat:
        return shortestText(std::bit_cast<float>(quint32(bits) << halfBits));
    case FloatFormat::HalfPair:
    case FloatFormat::BfloatPair: {
        const FloatFormat part = format == FloatFormat::HalfPair ? FloatFormat::Half : FloatFormat::Bfloat;
        return QString("{%1, %2}").arg(numberText(bits, part), numberText(bits >> halfBits, part));
    }
    default:
        return shortestText(std::bit_cast<float>(quint32(bits)));
    }
}

} // namespace

FindingWords describeNumber(const CheckFailure& failure) {
    const ptx::CheckSite& site = failure.site;
    const agent::Evidence& evidence = failure.record.evidence;
    if (site.isProduct)
        return {"nan", Tr::tr("Overflow"),
                Tr::tr("This product of tensor cores has a result that is not finite, though all its operands are.")};
    QStringList operands;
    for (qsizetype index = 0; index < site.operands.size(); ++index)
        operands << numberText(evidence.details[size_t(index)], site.operands[index]);
    return {"nan", evidence.flaw == agent::newNan ? Tr::tr("New NaN") : Tr::tr("New infinity"),
            Tr::tr("It is computed from %1.")
                .arg(operands.join(site.operation.isEmpty() ? ", " : ' ' + site.operation + ' '))};
}

} // namespace warplight
