#include "logic/sbox/gate.h"

const kl_sbox_gate_type kl_sbox_gate_types[KL_SBOX_GATE_KINDS] = {
    [KL_SBOX_ZERO] = {"zero", 0},   [KL_SBOX_ONE] = {"one", 0},   [KL_SBOX_INV] = {"inv", 1},
    [KL_SBOX_NAND2] = {"nand2", 2}, [KL_SBOX_NOR2] = {"nor2", 2}, [KL_SBOX_AND2] = {"and2", 2},
    [KL_SBOX_OR2] = {"or2", 2},     [KL_SBOX_XOR2] = {"xor2", 2}, [KL_SBOX_XNOR2] = {"xnor2", 2},
    [KL_SBOX_NAND3] = {"nand3", 3}, [KL_SBOX_NOR3] = {"nor3", 3}, [KL_SBOX_AOI21] = {"aoi21", 3},
    [KL_SBOX_OAI21] = {"oai21", 3}, [KL_SBOX_MUXI] = {"muxi", 3}, [KL_SBOX_AOI22] = {"aoi22", 4},
    [KL_SBOX_OAI22] = {"oai22", 4},
};

uint64_t kl_sbox_gate_output(kl_sbox_gate_kind kind, uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    switch (kind) {
    case KL_SBOX_ONE:
        return UINT64_MAX;
    case KL_SBOX_INV:
        return ~a;
    case KL_SBOX_NAND2:
        return ~(a & b);
    case KL_SBOX_NOR2:
        return ~(a | b);
    case KL_SBOX_AND2:
        return a & b;
    case KL_SBOX_OR2:
        return a | b;
    case KL_SBOX_XOR2:
        return a ^ b;
    case KL_SBOX_XNOR2:
        return ~(a ^ b);
    case KL_SBOX_NAND3:
        return ~(a & b & c);
    case KL_SBOX_NOR3:
        return ~(a | b | c);
    case KL_SBOX_AOI21:
        return ~((a & b) | c);
    case KL_SBOX_OAI21:
        return ~((a | b) & c);
    case KL_SBOX_MUXI:
        return ~((a & c) | (b & ~c));
    case KL_SBOX_AOI22:
        return ~((a & b) | (c & d));
    case KL_SBOX_OAI22:
        return ~((a | b) & (c | d));
    default:
        return 0;
    }
}
