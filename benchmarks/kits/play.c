/* play OFFSET SIZE, in a kit's folder. Each line of input is a battle's file, a seed and two players' names.
   Each line of output is the seconds, that part of the finished game's memory in hexadecimal, and the actions. */

#include <time.h>

#include "files.h"

static int32_t player_named(const char *name) {
    int32_t player = 0;
    while (strcmp(ty_player_names[player], name)) player++;
    return player;
}

int main(int count, char **arguments) {
    assert(count == 3);
    static int32_t actions[1 << 18];
    char path[256], us[64], soviet[64];
    long long seed;
    void *bots = load("bots.bin");
    TyGame *game = malloc(ty_game_size());
    while (scanf("%255s %lld %63s %63s", path, &seed, us, soviet) == 4) {
        void *battle = load(path);
        int32_t players[] = {player_named(us), player_named(soviet)}, side, played = 0;
        clock_t started = clock();
        assert(ty_new_game(game, ty_game_size(), battle, bots, seed, 0) == 0);
        while ((side = ty_to_act(game)) != TY_NONE) {
            actions[played] = ty_ask(game, players[side]);
            assert(ty_apply(game, actions[played++]) == 0);
        }
        printf("%f ", (double)(clock() - started) / CLOCKS_PER_SEC);
        unsigned char *record = (unsigned char *)game + atoi(arguments[1]);
        for (int at = 0, size = atoi(arguments[2]); at < size; at++) printf("%02x", record[at]);
        for (int at = 0; at < played; at++) printf(" %d", actions[at]);
        printf("\n");
        free(battle);
    }
    free(game);
    free(bots);
    return 0;
}
