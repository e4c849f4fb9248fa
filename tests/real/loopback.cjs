// server-everything listens on every interface and has no option for it, so this is loaded before it.
const { Server } = require("node:net");

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, Number(port), "127.0.0.1", rest.find((argument) => typeof argument === "function"));
};
