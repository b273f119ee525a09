// The tables follow PTX ISA 9.0.
#include "engine/ptx/ir/mnemonic.h"

#include <QHash>
#include <QRegularExpression>
#include <deque>

namespace warplight::ptx {
namespace {

struct OpcodeRow {
    const char* names; // With spaces between them.
    Opcode opcode;
    uint32_t effects;
};

constexpr uint32_t computes = HasResult | IsPure;
constexpr uint32_t ofWarp = IsCollective | JoinsLanes;
constexpr uint32_t unseen = OrdersMemory | OrdersUnseen | WritesUnseen;

// The longest name that an instruction begins with decides, so "st.async" is not taken for a "st".
constexpr std::initializer_list<OpcodeRow> opcodeRows{
    {"add", Opcode::Add, computes},
    {"sub", Opcode::Sub, computes},
    {"mul", Opcode::Mul, computes},
    {"mad", Opcode::Mad, computes},
    {"div", Opcode::Div, computes},
    {"rcp rsqrt", Opcode::Reciprocal, computes},
    {"lg2", Opcode::Logarithm, computes},
    {"fma sqrt ex2 sin cos tanh", Opcode::FloatFunction, computes},
    {"neg abs copysign", Opcode::SignChange, computes},
    {"min max", Opcode::MinMax, computes},
    {"and", Opcode::And, computes},
    {"or", Opcode::Or, computes},
    {"xor not shl shr", Opcode::Bitwise, computes},
    {"mov", Opcode::Mov, computes},
    {"cvt", Opcode::Cvt, computes},
    {"cvta", Opcode::Cvta, computes},
    {"mapa", Opcode::Mapa, computes | OrdersMemory},
    {"selp", Opcode::Selp, computes},
    {"setp", Opcode::Setp, computes},
    {"set testp", Opcode::Test, computes},
    {"addc subc madc", Opcode::Other, computes | UsesCarry},
    {"mul24 mad24 sad rem popc clz bfind fns brev bfe bfi szext bmsk dp4a dp2a cnot lop3 shf prmt slct isspacep "
     "getctarank createpolicy istypep vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 "
     "vmin2 vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4",
     Opcode::Other, computes},

    {"ld ldu", Opcode::Ld, HasResult},
    {"st", Opcode::St, 0},
    {"atom", Opcode::Atom, HasResult | IsCoherent},
    {"red", Opcode::Red, IsCoherent},
    {"st.async red.async", Opcode::AsyncStore, OrdersMemory},
    {"st.bulk", Opcode::BulkFill, OrdersMemory},
    {"cp.async.ca cp.async.cg", Opcode::AsyncCopy, 0},
    {"cp.async.bulk cp.reduce.async.bulk", Opcode::BulkCopy, OrdersMemory},
    {"cp.async.bulk.tensor cp.reduce.async.bulk.tensor", Opcode::TensorCopy, OrdersMemory},
    {"ldmatrix", Opcode::LoadMatrix, HasResult | ofWarp},
    {"stmatrix", Opcode::StoreMatrix, ofWarp},
    {"wmma.load", Opcode::WmmaLoad, HasResult | ofWarp},
    {"wmma.store", Opcode::WmmaStore, ofWarp},
    // The hardware keeps these within their texture or surface.
    {"tex tld4 txq suld suq", Opcode::Other, HasResult},
    {"sust sured", Opcode::SurfaceWrite, WritesUnseen},
    {"prefetch prefetchu applypriority discard cp.async.bulk.prefetch cp.async.bulk.prefetch.tensor", Opcode::Other, 0},
    {"cp.async.commit_group cp.async.bulk.commit_group", Opcode::CommitGroup, 0},
    {"cp.async.wait_group cp.async.wait_all cp.async.bulk.wait_group", Opcode::WaitGroup, 0},
    {"multimem.ld_reduce", Opcode::Other, HasResult | unseen | HidesAddresses},
    {"multimem.st multimem.red multimem.cp", Opcode::Other, unseen | HidesAddresses},
    {"tensormap.replace", Opcode::Other, OrdersMemory},
    {"tensormap.cp_fenceproxy", Opcode::Other, OrdersMemory | ofWarp},
    {"alloca", Opcode::Alloca, HasResult},
    {"stacksave", Opcode::Other, HasResult},
    {"stackrestore", Opcode::Other, 0},

    {"membar fence", Opcode::Fence, OrdersMemory},
    {"mbarrier.init", Opcode::MbarrierInit, OrdersMemory},
    {"mbarrier.test_wait mbarrier.try_wait", Opcode::MbarrierWait, HasResult | OrdersMemory},
    {"mbarrier.arrive mbarrier.arrive_drop", Opcode::MbarrierArrive, HasResult | OrdersMemory},
    {"mbarrier.expect_tx", Opcode::MbarrierArrive, OrdersMemory},
    {"cp.async.mbarrier.arrive", Opcode::CopyArrive, OrdersMemory},
    {"mbarrier.pending_count", Opcode::Other, HasResult | OrdersMemory},
    {"mbarrier.inval", Opcode::Other, OrdersMemory},
    {"mbarrier.complete_tx", Opcode::Other, OrdersMemory | OrdersUnseen},
    {"bar barrier", Opcode::Barrier, IsCollective},
    {"bar.red bar.cta.red barrier.red barrier.cta.red", Opcode::Barrier, HasResult | IsCollective},
    {"bar.warp", Opcode::WarpBarrier, ofWarp},
    {"barrier.cluster", Opcode::ClusterBarrier, IsCollective | OrdersMemory},
    {"shfl", Opcode::Shuffle, HasResult | ofWarp},
    {"vote match redux", Opcode::Vote, HasResult | ofWarp},
    {"activemask", Opcode::Other, HasResult | IsCollective},
    {"elect", Opcode::Elect, HasResult | ofWarp},
    {"mma wmma.mma", Opcode::Mma, HasResult | ofWarp},
    {"movmatrix", Opcode::Other, HasResult | ofWarp},
    {"wgmma.mma_async", Opcode::Wgmma, HasResult | ofWarp | OrdersMemory},
    {"wgmma.fence", Opcode::WgmmaFence, ofWarp | OrdersMemory},
    {"wgmma.commit_group", Opcode::CommitGroup, ofWarp | OrdersMemory},
    {"wgmma.wait_group", Opcode::WaitGroup, ofWarp | OrdersMemory},
    {"tcgen05.ld", Opcode::TensorMemory, HasResult | ofWarp | unseen},
    {"tcgen05.st tcgen05.alloc tcgen05.dealloc tcgen05.relinquish_alloc_permit tcgen05.wait::ld tcgen05.wait::st "
     "tcgen05.shift tcgen05.commit tcgen05.fence::before_thread_sync tcgen05.fence::after_thread_sync",
     Opcode::TensorMemory, IsCollective | unseen},
    {"tcgen05.mma tcgen05.cp", Opcode::TensorMemory, IsCollective | unseen | HidesAddresses},
    {"clusterlaunchcontrol.try_cancel", Opcode::Other, unseen},
    {"clusterlaunchcontrol.query_cancel", Opcode::Other, computes},
    {"griddepcontrol nanosleep pmevent brkpt", Opcode::Other, 0},
    {"setmaxnreg", Opcode::Setmaxnreg, ofWarp},

    {"bra", Opcode::Bra, 0},
    {"brx", Opcode::Brx, 0},
    {"call", Opcode::Call, 0},
    {"ret", Opcode::Ret, 0},
    {"exit", Opcode::Exit, 0},
    {"trap", Opcode::Trap, 0},
};

struct ModifierRow {
    const char* names;
    uint32_t effects;
};

constexpr std::initializer_list<ModifierRow> modifierRows{
    {"volatile cv", IsCoherent},
    {"relaxed acquire release acq_rel mmio", IsCoherent | OrdersMemory},
    {"cas exch", OrdersMemory},
    {"cluster", OrdersMemory},
    {"nc", IsNonCoherent},
    {"cc", UsesCarry},
    {"aligned", IsAligned},
    {"L2::cache_hint", HasCachePolicy},
    {"im2col im2col_no_offs im2col::w im2col::w::128 tile::gather4 tile::scatter4", HidesAddresses | unseen},
    // Scopes, caches and fences.
    {"weak cta gpu sys gl sc ca cg cs lu wb wt L1 L2 L1::evict_normal L1::evict_unchanged L1::evict_first "
     "L1::evict_last L1::no_allocate L2::evict_normal L2::evict_first L2::evict_last L2::64B L2::128B L2::256B proxy "
     "alias async generic async::generic tensormap tensormap::generic mbarrier_init sync_restrict::shared::cta "
     "sync_restrict::shared::cluster",
     0},
    // What an atomic, a reduction, a shuffle or a vote does.
    {"add inc dec min max and or xor popc noftz abs NaN up down bfly idx all any uni ballot sync arrive wait", 0},
    // Asynchronous copies and mbarriers.
    {"tile bulk_group read cp_mask multicast::cluster multicast::cluster::all mbarrier::complete_tx::bytes "
     "mbarrier::arrive::one parity expect_tx noComplete noinc launch_dependents",
     0},
    // Matrices.
    {"a b c d row col trans satfinite sp sp::ordered_metadata ws block_scale ashift rn rz rm rp red pack::16b "
     "unpack::16b warpx4 warpx2::02_13 warpx2::01_23 block16 block32",
     0},
    // Textures, surfaces and tensor maps.
    {"a1d a2d cube acube 2dms a2dms base level grad r g p trap clamp zero width height depth channel_data_type "
     "channel_order normalized_coords array_size num_mipmap_levels num_samples memory_layout force_unnormalized_coords "
     "filter_mode addr_mode_0 addr_mode_1 addr_mode_2 global_address rank box_dim global_dim global_stride "
     "element_stride elemtype interleave_layout swizzle_mode swizzle_atomicity fill_mode mask",
     0},
};

// These only give a shape, a count or a number format.
bool isShape(const QByteArray& modifier) {
    static const QRegularExpression shape(
        R"(^(m\d+n\d+(k\d+)?|x\d+|[1-5]d|\d+x\d+b(x2)?|b\d+x16(_p\d+)?|u?e\dm\d(x\d)?|)"
        R"((kind|scale_vec|cta_group|collector|acc)::.+)$)");
    return shape.match(QString::fromLatin1(modifier)).hasMatch();
}

template <typename Row>
QHash<QByteArray, Row> byName(std::initializer_list<Row> rows) {
    QHash<QByteArray, Row> index;
    for (const Row& row : rows)
        for (const QByteArray& name : QByteArray(row.names).split(' '))
            index.insert(name, row);
    return index;
}

std::optional<DataType> typeNamed(const QByteArray& word) {
    using Kind = DataType::Kind;
    static const QRegularExpression form(R"(^(b|u|s|f|tf|bf)(\d{1,4})(x2)?$)");
    static const QHash<QString, Kind> kinds{{"b", Kind::Bits},  {"u", Kind::Unsigned}, {"s", Kind::Signed},
                                            {"f", Kind::Float}, {"tf", Kind::Float},   {"bf", Kind::Bfloat}};
    if (word == "pred")
        return DataType{word, Kind::Predicate, 1};
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(word));
    if (!match.hasMatch())
        return std::nullopt;
    const bool isPacked = match.hasCaptured(3);
    return DataType{word, kinds[match.captured(1)], match.captured(2).toInt() * (isPacked ? 2 : 1)};
}

// Returns whether it is known.
bool addModifier(Mnemonic& mnemonic, const QByteArray& word) {
    static const QHash<QByteArray, ModifierRow> modifiers = byName(modifierRows);
    static const QHash<QByteArray, int> widths{{"v2", 2}, {"v4", 4}, {"v8", 8}};
    static const QHash<QByteArray, Space> spaces{
        {"global", Space::Global},           {"shared", Space::Shared},         {"shared::cta", Space::Shared},
        {"shared::cluster", Space::Cluster}, {"local", Space::Local},           {"const", Space::Constant},
        {"param", Space::Parameter},         {"param::func", Space::Parameter}, {"param::entry", Space::Parameter}};
    mnemonic.modifiers << word;
    if (const std::optional<DataType> type = typeNamed(word))
        mnemonic.types << *type;
    else if (spaces.contains(word))
        mnemonic.spaces << spaces[word];
    else if (widths.contains(word))
        mnemonic.vectorWidth = widths[word];
    else if (modifiers.contains(word))
        mnemonic.effects |= modifiers[word].effects;
    else
        return isShape(word);
    return true;
}

Mnemonic decode(const QByteArray& text) {
    static const QHash<QByteArray, OpcodeRow> opcodes = byName(opcodeRows);
    constexpr qsizetype mostWordsOfAnOpcode = 5;
    const QByteArrayList words = text.split('.');
    qsizetype length = std::min(words.size(), mostWordsOfAnOpcode);
    while (length > 0 && !opcodes.contains(words.first(length).join('.')))
        --length;
    // Most instructions have a result, and passes that follow registers do better to assume one.
    if (length == 0)
        return {Opcode::Unknown, HasResult};
    const OpcodeRow row = opcodes[words.first(length).join('.')];
    Mnemonic mnemonic{row.opcode, row.effects};
    for (const QByteArray& word : words.sliced(length)) {
        const bool isKnown = addModifier(mnemonic, word);
        // A rounding mode or the like cannot give a computation an effect on memory.
        if (!isKnown && !mnemonic.has(IsPure))
            mnemonic.opcode = Opcode::Unknown;
    }
    if (mnemonic.spaces.contains(Space::Cluster))
        mnemonic.effects |= OrdersMemory;
    return mnemonic;
}

} // namespace

const Mnemonic& Mnemonic::named(QByteArrayView text) {
    static thread_local std::deque<std::pair<QByteArray, Mnemonic>> decoded;
    static thread_local QHash<QByteArrayView, const Mnemonic*> byText;
    if (const Mnemonic* known = byText.value(text))
        return *known;
    const auto& [key, mnemonic] = decoded.emplace_back(text.toByteArray(), decode(text.toByteArray()));
    byText.insert(key, &mnemonic);
    return mnemonic;
}

} // namespace warplight::ptx
