export * from "../../../../src/durnius_p2p/phone/recipe/noble.js";
