/* fuzz SEED CALLS BATTLE..., in a kit's folder and under Valgrind: every function, with good and bad input.
   It prints how often each result came, and aborts if a promise of the header is broken. */

#include "files.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

static uint64_t state;
static long results[32];
static void *bots, *battles[64];
static int battle_count;

static uint32_t below(uint32_t limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 32) * limit >> 32;
}

/* Mostly from 0 up to the limit, and otherwise at or past an edge. */
static int32_t wild(int32_t limit) {
    int32_t edges[] = {-1, -2, limit, limit + 1, 255, 256, 32767, 65536 + 80, INT32_MAX, INT32_MIN};
    return below(5) ? (int32_t)below(limit) : below(4) ? edges[below(COUNT(edges))] : (int32_t)(state >> 20);
}

static int32_t noted(int32_t result) {
    assert(result > TY_ERROR_INTERNAL);
    results[result < 0 ? -result : 0]++;
    return result;
}

static Buffer saved(TyGame *game) {
    int32_t size = ty_save(game, NULL, 0);
    Buffer text = {malloc(size), size};
    assert(ty_save(game, text.bytes, size) == size);
    return text;
}

static int are_equal(Buffer a, Buffer b) { return a.size == b.size && !memcmp(a.bytes, b.bytes, a.size); }

/* A copy that is cut short, lengthened, or changed in a few bytes near either end or anywhere. */
static Buffer mutated(Buffer original) {
    int32_t size = below(6) ? original.size : (int32_t)below(below(2) ? original.size + 64 : 80);
    Buffer copy = {calloc(size, 1), size};
    memcpy(copy.bytes, original.bytes, size < original.size ? size : original.size);
    for (int changes = size ? below(4) : 0; changes > 0; changes--) {
        int32_t near = below(size < 200 ? size : 200), zone = below(4);
        int32_t at = zone == 0 ? near : zone == 1 ? (int32_t)below(size) : size - 1 - near;
        copy.bytes[at] = below(2) ? "0123456789-,\"]: "[below(16)] : (char)below(256);
    }
    return copy;
}

static void correct_checksum(Buffer file) {
    uint32_t crc = ~0u;
    for (int32_t at = 20; at < file.size; at++) {
        crc ^= (unsigned char)file.bytes[at];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    crc = ~crc;
    memcpy(file.bytes + 16, &crc, 4);
}

/* With its checksum corrected, a file reaches the unpacker. It may then load, but is not played. */
static void load_damaged(const char *path) {
    Buffer original = read_file(path), file = mutated(original);
    int forged = file.size > 20 && below(2);
    if (forged) correct_checksum(file);
    int32_t size = noted(ty_load(file.bytes, file.size, NULL, 0));
    assert(forged || (size > 0) == are_equal(file, original));
    if (size > 0) {
        size -= below(2);
        void *memory = malloc(size);
        noted(ty_load(file.bytes, file.size, memory, size));
        free(memory);
    }
    free(file.bytes);
    free(original.bytes);
}

/* Whatever is accepted must be the very game that was saved. */
static void restore_damaged(TyGame *game, void *battle) {
    Buffer original = saved(game), text = mutated(original);
    TyGame *other = malloc(ty_game_size());
    void *chosen = below(8) ? battle : battles[below(battle_count)];
    if (noted(ty_restore(other, ty_game_size(), chosen, bots, text.bytes, text.size)) == 0) {
        Buffer again = saved(other);
        assert(are_equal(again, original));
        free(again.bytes);
    } else {
        assert(chosen != battle || !are_equal(text, original));
        assert(ty_to_act(other) == TY_ERROR_NOT_A_GAME);
    }
    free(other);
    free(text.bytes);
    free(original.bytes);
}

static int32_t legal_action(TyGame *game) {
    static int32_t actions[4096];
    int32_t count = ty_legal_actions(game, actions, sizeof actions);
    return count > 0 ? actions[below(count)] : 0;
}

static int32_t call_reader(int which, TyGame *game, const int32_t *given, void *out, int32_t size) {
    switch (which) {
    case 0: return ty_legal_actions(game, out, size);
    case 1: return ty_decode(game, given[1], out, size);
    case 2: return ty_state(game, given[0], out, size);
    case 3: return ty_units(game, given[0], out, size);
    case 4: return ty_markers(game, given[0], out, size);
    case 5: return ty_platoons(game, given[0], out, size);
    case 6: return ty_features(game, given[0], given[2], given[3], given[4], out, size);
    case 7: return ty_events(game, given[0], given[5], out, size);
    default: return ty_save(game, out, size);
    }
}

/* Into a buffer that fits exactly, is a little short, has any size, or is misaligned. */
static void read_something(TyGame *game) {
    int32_t sizes[] = {4, sizeof(TyOrder), sizeof(TyState), sizeof(TyUnit), sizeof(TyMarker), sizeof(TyPlatoon),
                       4, sizeof(TyEvent), 1};
    int which = below(below(8) ? 7 : 9);
    int32_t given[] = {wild(3), below(4) ? legal_action(game) : wild(4000), wild(5),
                       below(2) ? 0 : wild(193), below(2) ? 0 : wild(100), wild(3000)};
    int32_t count = which == 7 ? (int32_t)below(40) : noted(call_reader(which, game, given, NULL, wild(100)));
    int32_t needed = count > 0 ? count * sizes[which] : 0, shift = below(16) ? 0 : below(4);
    int32_t size = below(3) ? needed : below(2) ? needed - 1 - (int32_t)below(8) : (int32_t)below(5000);
    char *out = malloc((size > 0 ? size : 0) + shift);
    int32_t written = noted(call_reader(which, game, given, out + shift, size));
    if (which != 7 && !shift && count >= 0 && size >= 0) {
        assert(written == (size < needed ? TY_ERROR_SHORT_BUFFER : count));
    }
    /* A branch on each byte lets Valgrind see one that was never written. An order's lists are only partly used. */
    for (int32_t at = 0; which != 1 && at < written * sizes[which]; at++) {
        if (out[shift + at] == 77) results[31]++;
    }
    free(out);
}

static void change_something(TyGame *game) {
    int32_t hex = below(3) ? (int32_t)(101 + below(30) * 100 + below(30)) : below(2) ? TY_NONE : wild(9999);
    switch (below(12)) {
    case 0: noted(ty_apply(game, wild(4000))); break;
    case 1: noted(ty_command(game, wild(2), wild(12), wild(6), hex)); break;
    case 2: noted(ty_support(game, wild(2), hex, wild(2))); break;
    case 3: noted(ty_apply(game, noted(ty_ask(game, wild(COUNT(ty_player_names)))))); break;
    case 4: noted(ty_apply(game, noted(ty_ask(game, TY_PLAYER_COMMANDER)))); break;
    default: noted(ty_apply(game, legal_action(game)));
    }
}

/* Play goes on in a copy. */
static TyGame *moved(TyGame *game) {
    TyGame *copy = calloc(ty_game_size(), 1);
    memcpy(copy, game, ty_snapshot_size(game));
    free(game);
    return copy;
}

/* Null, misaligned or blank memory, and each kind of memory in the place of another. */
static void misuse(TyGame *game, void *battle) {
    void *blank = calloc(64, 1), *wrong[] = {NULL, (char *)game + 1, blank, battle, bots};
    void *pointer = wrong[below(COUNT(wrong))];
    read_something(pointer);
    change_something(pointer);
    assert(noted(ty_snapshot_size(pointer)) == TY_ERROR_NOT_A_GAME);
    assert(noted(ty_to_act(pointer)) == TY_ERROR_NOT_A_GAME);
    assert(noted(ty_new_game(game, ty_game_size(), pointer == battle ? game : pointer, bots, 1, 1)) < 0);
    assert(noted(ty_new_game(game, ty_game_size(), battle, pointer == bots ? game : pointer, 1, 1)) < 0);
    assert(noted(ty_new_game(blank, 64, battle, bots, 1, 1)) == TY_ERROR_SHORT_BUFFER);
    assert(noted(ty_new_game(game, ty_game_size(), battle, bots, INT64_MIN, 1)) == TY_ERROR_BAD_ARGUMENT);
    assert(noted(ty_restore(game, ty_game_size(), battle, bots, NULL, 10)) == TY_ERROR_BAD_ARGUMENT);
    assert(noted(ty_load(blank, -1 - (int32_t)below(100), NULL, 0)) == TY_ERROR_DAMAGED);
    assert(ty_to_act(game) >= TY_NONE);
    free(blank);
}

int main(int count, char **arguments) {
    state = atoll(arguments[1]);
    bots = load("bots.bin");
    for (battle_count = 0; battle_count < count - 3; battle_count++) {
        battles[battle_count] = load(arguments[3 + battle_count]);
    }
    TyGame *game = malloc(ty_game_size());
    void *battle = NULL;
    for (long calls = atol(arguments[2]); calls > 0; calls--) {
        if (!battle || !below(ty_to_act(game) == TY_NONE ? 20 : 8000)) {
            battle = battles[below(battle_count)];
            int64_t seed = below(4) ? (int64_t)(state >> 1) : INT64_MAX;
            assert(ty_new_game(game, ty_game_size(), battle, bots, seed, state >> 2) == 0);
        }
        uint32_t roll = below(1000);
        if (roll < 2) load_damaged(below(3) ? arguments[3 + below(battle_count)] : "bots.bin");
        else if (roll < 5) restore_damaged(game, battle);
        else if (roll < 6) game = moved(game);
        else if (roll < 20) misuse(game, battle);
        else if (roll < 300) read_something(game);
        else change_something(game);
    }
    for (int code = 0; code < -TY_ERROR_INTERNAL; code++) printf("%d %ld\n", -code, results[code]);
    while (battle_count) free(battles[--battle_count]);
    free(game);
    free(bots);
    return 0;
}
