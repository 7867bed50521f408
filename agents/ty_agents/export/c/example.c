/* The bot plays the US against the script `doctrine`, and the program prints what the US sees happen.
   Usage: example BOTS BATTLE SEED [SAVED_GAME] */

#include <stdio.h>
#include <stdlib.h>

#include "team_yankee.h"

static void fail(const char *message) {
    fprintf(stderr, "Error: %s\n", message);
    exit(2);
}

static int32_t checked(int32_t result) {
    if (result < TY_NONE) fail(ty_error_text(result));
    return result;
}

static void *allocate(size_t size) {
    void *memory = malloc(size ? size : 1);
    if (!memory) fail("out of memory");
    return memory;
}

/* Read a battle or the bots from a file. */
static void *load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) {
        perror(path);
        exit(2);
    }
    long length = ftell(file);
    if (length < 0 || length > INT32_MAX) fail(ty_error_text(TY_ERROR_DAMAGED));
    void *content = allocate(length);
    rewind(file);
    length = (long)fread(content, 1, length, file);
    fclose(file);

    int32_t size = checked(ty_load(content, (int32_t)length, NULL, 0));
    void *memory = allocate(size);
    checked(ty_load(content, (int32_t)length, memory, size));
    free(content);
    return memory;
}

/* Print the losses among the events after the first `heard`, and return the new count. */
static int32_t print_news(TyGame *game, int32_t heard) {
    TyEvent events[32];
    int32_t count;
    while ((count = checked(ty_events(game, TY_SIDE_US, heard, events, sizeof events))) > 0) {
        for (TyEvent *event = events; event < events + count; event++) {
            if (event->event != TY_EVENT_DESTROYED) continue;
            printf("Turn %d: %s %s %s is destroyed in %04d\n", event->turn, ty_side_names[event->side],
                   event->unit.type, event->unit.id, event->hex);
        }
        heard += count;
    }
    return heard;
}

static void save(TyGame *game, const char *path) {
    int32_t length = checked(ty_save(game, NULL, 0));
    char *text = (char *)allocate(length);
    checked(ty_save(game, text, length));
    FILE *file = fopen(path, "wbx");
    if (!file || fwrite(text, 1, length, file) != (size_t)length || fclose(file)) {
        perror(path);
        exit(2);
    }
    free(text);
}

int main(int count, char **arguments) {
    if (count < 4) fail("usage: example BOTS BATTLE SEED [SAVED_GAME]");
    void *bots = load(arguments[1]), *battle = load(arguments[2]);
    TyGame *game = (TyGame *)allocate(ty_game_size());
    checked(ty_new_game(game, ty_game_size(), battle, bots, atoll(arguments[3]), 0));

    static TyOrder order;
    int32_t side, heard = 0;
    while ((side = checked(ty_to_act(game))) != TY_NONE) {
        int32_t action = checked(ty_ask(game, side == TY_SIDE_US ? TY_PLAYER_BOT : TY_PLAYER_DOCTRINE));
        if (action == TY_NONE) fail("this bot is an ONNX network, which the host must run on ty_features");
        checked(ty_decode(game, action, &order, sizeof order));
        if (side == TY_SIDE_US && order.verb == TY_VERB_FIRE) {
            printf("%s %s fires at %04d (%s)\n", order.unit.type, order.unit.id, order.hex, order.odds);
        }
        checked(ty_apply(game, action));
        heard = print_news(game, heard);
    }

    TyState state;
    checked(ty_state(game, TY_SIDE_US, &state, sizeof state));
    printf("Winner: %s (%s)\n", state.winner == TY_NONE ? "none" : ty_side_names[state.winner], state.reason);
    if (count > 4) save(game, arguments[4]);
    free(game);
    free(battle);
    free(bots);
    return 0;
}
