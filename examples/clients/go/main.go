// Two players play a game of Shed under house rules. models.go is generated: see docs/languages.md.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
)

func (problem *Problem) Error() string { return problem.Code + ": " + problem.Detail }

// call POSTs the body if there is one, and otherwise GETs. A refusal is a *Problem.
func call[Reply any](path, token string, body any) (reply Reply, err error) {
	url := os.Getenv("SHED_URL")
	if url == "" {
		url = "http://127.0.0.1:8787"
	}
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method, data = http.MethodPost, must(json.Marshal(body))
	}
	request := must(http.NewRequest(method, url+path, bytes.NewReader(data)))
	request.Header.Set("User-Agent", "shed-example")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	if response.StatusCode >= 400 {
		problem := &Problem{}
		return reply, errors.Join(json.NewDecoder(response.Body).Decode(problem), problem)
	}
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply, err
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func set[T any](value T) *T { return &value }

func main() {
	var tokens []string
	for _, name := range []string{"Ada", "Sam"} {
		tokens = append(tokens, must(call[Credentials]("/v1/players", "", Naming{Name: name})).Token)
	}

	rules := HouseRules{
		HandSize: set[int64](4), MaxMoves: set[int64](100), Gamble: set(true), PlayDrawn: set(true),
		Powers: &Powers{The7: []string{"plain"}, J: []string{"skip"}},
	}
	game := must(call[Game]("/v1/games", tokens[0], NewGame{HouseRules: &rules, Opponents: []string{"human"}}))
	path := "/v1/games/" + game.ID
	fmt.Printf("Rules: hand %d, run %d, sevens %d\n", game.Rules.HandSize, *game.Rules.BurnRun, len(game.Rules.Powers.The7))

	game = must(call[Game](path+"/join", tokens[1], JoinRequest{InviteCode: game.InviteCode}))
	notice := must(call[NoticePage]("/v1/me/notices?wait=20", tokens[0], nil)).Items[0]
	fmt.Printf("Notice: %s: %s\n", notice.Type, notice.Text)

	for game.Status != "finished" {
		token := tokens[game.WaitingOn[0]]
		game = must(call[Game](path, token, nil))
		result := must(call[MoveResult](path+"/moves", token, MoveRequest{Version: &game.Version, Move: &game.LegalMoves[0]}))
		for _, event := range result.Events {
			fmt.Println(event.Text)
		}
		game = result.Game
	}
	fmt.Println("Finished:", *game.EndReason)

	_, err := call[MoveResult](path+"/moves", tokens[0], MoveRequest{Version: &game.Version, Code: set("pickup")})
	var problem *Problem
	if errors.As(err, &problem) {
		fmt.Println("Refused:", problem)
	}
}
