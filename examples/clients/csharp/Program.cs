// Two players play a game of Shed under house rules. ShedClient.cs is generated: see docs/languages.md.
using Shed;

var url = Environment.GetEnvironmentVariable("SHED_URL") ?? "http://127.0.0.1:8787";

async Task<ShedClient> SignUp(string name)
{
    var http = new HttpClient();
    http.DefaultRequestHeaders.UserAgent.ParseAdd("shed-example");
    var client = new ShedClient(http) { BaseUrl = url };
    var credentials = await client.CreatePlayerAsync(new() { Name = name });
    http.DefaultRequestHeaders.Authorization = new("Bearer", credentials.Token);
    return client;
}

ShedClient[] players = [await SignUp("Ada"), await SignUp("Sam")];

var rules = new HouseRules
{
    HandSize = 4, MaxMoves = 100, Gamble = true, PlayDrawn = true,
    Powers = new() { _7 = ["plain"], J = ["skip"] },
};
var game = await players[0].CreateGameAsync(body: new() { HouseRules = rules, Opponents = ["human"] });
Console.WriteLine($"Rules: hand {game.Rules.HandSize}, run {game.Rules.BurnRun}, sevens {game.Rules.Powers._7?.Count ?? 0}");

game = await players[1].JoinGameAsync(game.Id, body: new() { InviteCode = game.InviteCode });
var notice = (await players[0].ListNoticesAsync(wait: 20)).Items.First();
Console.WriteLine($"Notice: {notice.Type}: {notice.Text}");

while (game.Status != "finished")
{
    var player = players[game.WaitingOn.First()];
    game = await player.GetGameAsync(game.Id);
    var result = await player.MakeMoveAsync(game.Id, body: new() { Version = game.Version, Move = game.LegalMoves.First() });
    foreach (var happened in result.Events) Console.WriteLine(happened.Text);
    game = result.Game;
}
Console.WriteLine($"Finished: {game.EndReason}");

try
{
    await players[0].MakeMoveAsync(game.Id, body: new() { Version = game.Version, Code = "pickup" });
}
catch (ApiException<Problem> refused)
{
    Console.WriteLine($"Refused: {refused.Result.Code}: {refused.Result.Detail}");
}
